import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import type { RegistrationBody } from '@heldout/contracts';
import { RandomStream, shuffledPositions } from '@heldout/scoring';
import { type Fleet, withFleet } from '../fleet/fleet';
import { type Arm, drawRows, graderOf, METRIC, type Side } from './arms';
import { isPromotedWithoutFaults, type TrialOutcome } from './outcome';

/** Trials side by side, so that one's wait after an outage costs the others nothing. */
const TRIALS_AT_ONCE = 100;
const STATUSES = { error: 500, busy: 529 };

type Graders = Map<string, ReturnType<typeof graderOf>>;

interface Call {
  strategy: { params: { arena: string; side: Side } };
  case: { id: number };
}

/** Each arm's trials, through a gate, PostgreSQL, Redis, a worker and a grader at a URL. */
export function runThroughStack(arms: Arm[], trialsOf: (arm: Arm) => number): Promise<TrialOutcome[][]> {
  return withFleet(async (fleet) => {
    const graders: Graders = new Map();
    const server = await serveGraders(graders);
    try {
      const grader = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, concurrency: 8 };
      writeFileSync(join(fleet.folder, 'heldout.yaml'), JSON.stringify({ evaluators: { grader } }));
      await fleet
        .heldout('worker', '--config', 'heldout.yaml', '--evaluator', 'grader')
        .prints(/worker ready/);

      const outcomes = arms.map((): TrialOutcome[] => []);
      const waiting = arms.flatMap((arm, index) =>
        Array.from({ length: trialsOf(arm) }, (_, trial) => ({ arm, index, trial })),
      );
      const runInTurn = async () => {
        for (let next; (next = waiting.shift());)
          outcomes[next.index]!.push(
            await runTrial(fleet, graders, next.arm, `arm${next.index}-${next.trial}`),
          );
      };
      await Promise.all(Array.from({ length: TRIALS_AT_ONCE }, runInTurn));
      return outcomes;
    } finally {
      server.close();
    }
  });
}

async function serveGraders(graders: Graders) {
  const server = createServer((request, response) => {
    json(request).then(
      (body) => {
        const { strategy, case: row } = body as Call;
        const reply = graders.get(strategy.params.arena)!(strategy.params.side, row.id);
        if (typeof reply === 'number') response.end(JSON.stringify({ metrics: { [METRIC.name]: reply } }));
        else response.writeHead(STATUSES[reply]).end();
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function runTrial({ client }: Fleet, graders: Graders, arm: Arm, arena: string): Promise<TrialOutcome> {
  const random = new RandomStream(arena, 'faults');
  const rows = drawRows(arm, random);
  graders.set(arena, graderOf(arm, rows, random));
  const config = { evaluator: 'grader', cases: 'cases', metrics: [METRIC], stateless: arm.stateless };
  await client.createArena({
    name: arena,
    domain: 'external',
    config,
    champion: { params: { arena, side: 'champion' } },
  });
  await client.loadCases(arena, 'cases', Readable.from(rows.map((_, id) => Buffer.from(`{"id":${id}}\n`))));

  const proposal = await client.propose(arena, { params: { side: 'challenger' } });
  const { receiptId, cause } = await client.waitForProposal(proposal.id);
  if (receiptId === null) throw new Error(`A trial ended with no verdict. ${cause ?? ''}`);
  const { body, details } = await client.receipt(receiptId);
  const plan = (await client.registration(receiptId)).body as RegistrationBody;
  const inOrder = [...shuffledPositions(details!.seed, arm.cases, arm.cases)].map(
    (position) => rows[position]!,
  );
  return {
    isPromoted: body.verdict === 'promoted',
    recounts: details!.faults?.recounts ?? 0,
    isPromotedWithoutFaults: isPromotedWithoutFaults(plan, inOrder),
  };
}
