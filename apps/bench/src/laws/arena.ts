import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evolve, retrospect, searchProposer } from '@heldout/agents';
import { printError } from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import { law, oracleScore } from '@heldout/law';
import { packageRoot } from '@heldout/platform';
import { caseAt } from '@heldout/scoring';
import { decimal, signed, table } from '@heldout/wording';
import { withFleet } from '../fleet/fleet';

const CASES = 400;
const SEED = 'law-arena';
const EXAMPLES = ['1-whole-range', '2-hold-the-rest', '3-causes-first'];
const CURVES = { 'a constant': 0, 'a straight line': 1, 'a polynomial of degree 4': 4 };
const ROOM_TO_CLIMB = 0.1;

export interface LawArenaReport {
  ok: boolean;
  ladder: { name: string; score: number; verdict?: string | null }[];
  oracle: number;
  evolution: Awaited<ReturnType<typeof retrospect>>;
}

const fileOf = (name: string) => ({
  'strategy.js': readFileSync(join(packageRoot(), 'examples/laws', `${name}.js`), 'utf8'),
});

export function runLawArena({ generations }: { generations: number }): Promise<LawArenaReport> {
  return withFleet(async (fleet) => {
    const { client } = fleet;
    await fleet.startWorker(2);
    const ladder = await climb(client);
    const oracles = Array.from({ length: CASES }, (_, index) =>
      oracleScore(caseAt(SEED, 'practice', index).seed),
    );
    const oracle = oracles.reduce((sum, score) => sum + score) / CASES;
    const evolution = await evolveKnobs(client, generations);
    const scores = ladder.map(({ score }) => score);
    const curves = Object.keys(CURVES).length;
    const ok =
      Math.max(...scores.slice(0, curves)) < scores[curves]! &&
      ladder.slice(curves + 1).every(({ verdict }) => verdict === 'promoted') &&
      Math.max(...scores) < oracle - ROOM_TO_CLIMB &&
      evolution.champions.every(({ gain }) => !gain || gain.mean > 0);
    return { ok, ladder, oracle, evolution };
  });
}

async function climb(client: HeldoutClient): Promise<LawArenaReport['ladder']> {
  const strategies = [
    ...Object.entries(CURVES).map(([name, degree]) => ({
      name,
      params: { degree },
      files: fileOf('baselines/curve'),
    })),
    { name: 'the first champion' },
    ...EXAMPLES.map((name) => ({ name, files: fileOf(name) })),
  ];
  const { results } = await client.waitForSweep(
    (await client.startSweep('law', { strategies, cases: CASES, seed: SEED })).id,
  );
  const ladder: LawArenaReport['ladder'] = [];
  for (const { name, means } of results) {
    const proposal = EXAMPLES.includes(name)
      ? await client.propose('law', { files: fileOf(name) })
      : undefined;
    ladder.push({
      name,
      score: means['score']!,
      verdict: proposal && (await client.waitForProposal(proposal.id)).verdict,
    });
    printError(JSON.stringify(ladder.at(-1)));
  }
  return ladder;
}

async function evolveKnobs(client: HeldoutClient, generations: number): Promise<LawArenaReport['evolution']> {
  const { name: arena } = await client.createArena({ name: 'evolving', domain: law.name });
  const progress = { runId: randomUUID(), outcomes: [], trials: [], pending: null };
  const proposer = searchProposer(client, { ...law.searchSize!, seed: SEED });
  for await (const { generation, proposal } of evolve({ client, arena, proposer, generations, progress }))
    printError(`${generation}: ${proposal?.verdict ?? 'invalid'}`);
  return retrospect(client, arena, CASES);
}

export function formatLawArena({
  ok,
  ladder,
  oracle,
  evolution: { champions, kept, trials },
}: LawArenaReport): string {
  return [
    table(
      ['strategy', 'score', 'verdict'],
      [
        ...ladder.map(({ name, score, verdict }) => [name, decimal(score), verdict ?? '']),
        ['the oracle', decimal(oracle), ''],
      ],
    ),
    '',
    `Champions of ${trials} trials, on ${CASES} fresh worlds:`,
    table(
      ['trial', 'score', 'gain'],
      champions.map(({ trial, score, gain }) => [
        trial,
        decimal(score),
        gain ? `${signed(gain.mean)} ± ${decimal(gain.standardError ?? 0)}` : '',
      ]),
    ),
    `"Keep if higher" would have believed ${decimal(kept.at(-1)!.believed)}, and got ${decimal(kept.at(-1)!.score)}.`,
    ok ? 'Every target is met.' : 'A target is missed.',
  ].join('\n');
}
