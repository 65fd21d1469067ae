import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { GateProblem, GateUnreachable, HeldoutClient } from '@heldout/client';
import type { VerdictBody } from '@heldout/contracts';
import { verifyExport } from '@heldout/ledger';
import type { RandomStream } from '@heldout/scoring';
import type { Fleet } from '../fleet/fleet';

/** Every team gives its arena this name. */
const ARENA = 'work';
const PAUSE_MS = 250;
const MOST_TRIES = 1000;

export interface Account {
  accepted: number;
  /** Accepted proposals with just one verdict on the ledger. */
  withOneReceipt: number;
  receipts: number;
  openTrials: number;
  isVerified: boolean;
}

export class Team {
  sent = 0;
  private readonly accepted = new Set<string>();

  private constructor(
    private readonly clients: HeldoutClient[],
    private readonly random: RandomStream,
  ) {}

  static async make({ client }: Fleet, urls: string[], team: string, random: RandomStream): Promise<Team> {
    await client.createTeam({ name: team });
    const tokenOf = async (role: 'admin' | 'proposer') =>
      (await client.issueToken({ name: role, role, team })).token;
    await new HeldoutClient({ url: urls[0]!, token: await tokenOf('admin') }).createArena({
      name: ARENA,
      domain: 'causal',
      policy: { rule: 'fixed', maxCases: 8 },
    });
    const token = await tokenOf('proposer');
    return new Team(
      urls.map((url) => new HeldoutClient({ url, token, patienceMs: 0 })),
      random,
    );
  }

  /** As an agent would: to either gate, again and again under one key, until one accepts. */
  async propose(): Promise<void> {
    const key = this.sent++;
    // No two thresholds are equal, so no challenger repeats another or the champion.
    const params = { samples_per_arm: 40 + this.random.below(200), effect_threshold: 0.151 + key / 1e7 };
    for (let tries = 1; ; tries++) {
      try {
        const client = this.clients[(key + tries) % this.clients.length]!;
        this.accepted.add((await client.propose(ARENA, { params }, String(key))).id);
        return;
      } catch (error) {
        const passes =
          error instanceof GateUnreachable ||
          (error instanceof GateProblem && [429, 503].includes(error.problem.status));
        if (!passes || tries === MOST_TRIES) throw error;
        await sleep(PAUSE_MS);
      }
    }
  }

  async untilIdle(deadline: number): Promise<void> {
    const has = async (status: 'queued' | 'running') =>
      (await this.clients[0]!.proposals(ARENA, { status, limit: 1 })).items.length > 0;
    while (performance.now() < deadline && ((await has('queued')) || (await has('running'))))
      await sleep(4 * PAUSE_MS);
  }

  async account({ signingKey }: Fleet): Promise<Account> {
    const verdicts = new Map<string, number>();
    const lines = createInterface({ input: Readable.from(await this.clients[0]!.exportLedger(ARENA)) });
    const ledger = await verifyExport(lines, {
      keys: [signingKey.verifying],
      onEntry({ kind, body }) {
        const { proposalId } = body as VerdictBody;
        if (kind === 'verdict') verdicts.set(proposalId, (verdicts.get(proposalId) ?? 0) + 1);
      },
    });
    return {
      accepted: this.accepted.size,
      withOneReceipt: [...this.accepted].filter((id) => verdicts.get(id) === 1).length,
      receipts: ledger.ok ? ledger.receipts : 0,
      openTrials: ledger.ok ? ledger.openTrials : 0,
      isVerified: ledger.ok && ledger.depth === 'verdicts',
    };
  }
}
