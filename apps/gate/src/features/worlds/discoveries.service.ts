import { randomBytes, randomUUID } from 'node:crypto';
import {
  type Caller,
  type Discovery,
  GateError,
  type JsonObject,
  type NewDiscovery,
} from '@heldout/contracts';
import { canonicalJson } from '@heldout/ledger';
import { type Cell, discoverySeed, type StepKind, type WorldKind, type WorldStep } from '@heldout/scoring';
import { type Database, type DiscoveryRow, lockDiscovery, type Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import type { ArenaState } from '../../arenas/state/arena-state';
import { ArenaLocks } from '../../arenas/state/locked-arena';
import { charge, checkQuota } from '../../base/access/quotas';
import { assertOwns, foundInReach } from '../../base/access/reach';
import { DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { Transactions } from '../../base/transactions';
import { validate } from '../../base/validation';
import { type OpenWorld, Worlds } from './worlds';

type StoredDiscovery = DiscoveryRow & { steps: { asked: string }[] };

interface Exploration extends OpenWorld {
  steps: WorldStep[];
}

const WITH_STEPS = { steps: { orderBy: { number: 'asc' }, select: { asked: true } } } as const;
const ONE_CASE = { trials: 0, cases: 1 };
const PAGE = 50;

@Injectable()
export class DiscoveriesService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    private readonly locks: ArenaLocks,
    private readonly transactions: Transactions,
    private readonly worlds: Worlds,
  ) {}

  async forget(createdAt: { lt: Date }): Promise<void> {
    await this.db.discovery.deleteMany({ where: { createdAt } });
  }

  open(caller: Caller, arenaName: string, { seed }: NewDiscovery): Promise<Discovery> {
    return this.locks.with(arenaName, async (arena) => {
      const { tx, state } = arena;
      arena.assertOpen();
      await checkQuota(tx, caller.id, ONE_CASE);
      await charge(tx, caller.id, ONE_CASE);
      const row = await tx.discovery.create({
        data: {
          id: randomUUID(),
          arenaName,
          ownerId: caller.id,
          ownerName: caller.name,
          domain: state.domain.name,
          domainVersion: state.domain.version,
          config: canonicalJson(state.config),
          seed: String(seed ?? randomBytes(32).toString('hex')),
          blind: seed === undefined,
        },
      });
      return this.viewOf({ ...row, steps: [] });
    });
  }

  async get(caller: Caller, id: string): Promise<Discovery> {
    return this.viewOf(await load(this.db, caller, id));
  }

  /** The step, with any prediction in it, is committed first. Only then is its answer drawn. */
  async takeStep(caller: Caller, id: string, route: string, body: unknown): Promise<object> {
    const answer = await this.whileOpen(caller, id, async (tx, { kind, world, steps }) => {
      const stepKind = stepAt(route, kind);
      const step = { kind: stepKind.name, ...validate(stepKind.body, body) };
      world.checkStep(step, steps);
      await tx.discoveryStep.createMany({
        data: { discoveryId: id, number: steps.length + 1, asked: JSON.stringify(step) },
      });
      return () => world.answer(step, steps);
    });
    return answer();
  }

  async handIn(caller: Caller, id: string, body: unknown): Promise<Discovery> {
    const scored = await this.whileOpen(caller, id, (tx, { kind, world, steps }) => {
      const model = validate(kind.model.body, body);
      world.checkModel(model, steps);
      return tx.discovery.update({
        where: { id },
        data: { model: canonicalJson(model) },
        include: WITH_STEPS,
      });
    });
    return this.viewOf(scored);
  }

  /** The heading, and then the rows of each scored discovery, oldest first. */
  async *hypothesisTable(arena: ArenaState): AsyncIterable<Cell[][]> {
    yield [['discovery', 'agent', 'blind', ...(this.worlds.kindIn(arena)?.hypothesisColumns ?? [])]];
    for (let after = 0n; ;) {
      const rows = await this.db.discovery.findMany({
        where: { arenaName: arena.name, model: { not: null }, number: { gt: after } },
        orderBy: { number: 'asc' },
        take: PAGE,
        include: WITH_STEPS,
      });
      for (const row of rows) {
        const { world, steps } = this.explorationOf(row);
        yield world
          .hypothesisRows(steps, modelIn(row)!)
          .map((cells) => [row.id, row.ownerName, row.blind, ...cells]);
      }
      if (rows.length < PAGE) return;
      after = rows.at(-1)!.number;
    }
  }

  private whileOpen<T>(
    caller: Caller,
    id: string,
    change: (tx: Transaction, exploration: Exploration) => Promise<T>,
  ): Promise<T> {
    return this.transactions.run(async ({ tx }) => {
      await lockDiscovery(tx, id);
      const row = await load(tx, caller, id);
      assertOwns(caller, row.ownerId, 'discovery');
      if (row.model === null) return change(tx, this.explorationOf(row));
      throw new GateError('WRONG_STATE', 'Its model has been handed in.', {
        hint: 'Open another discovery.',
      });
    });
  }

  private explorationOf({ domain, domainVersion, config, seed, steps }: StoredDiscovery): Exploration {
    const terms = {
      domain: { name: domain, version: domainVersion },
      config: JSON.parse(config) as JsonObject,
    };
    return {
      ...this.worlds.open(terms, discoverySeed(seed)),
      steps: steps.map(({ asked }) => JSON.parse(asked) as WorldStep),
    };
  }

  private viewOf(row: StoredDiscovery): Discovery {
    const { id, arenaName, blind, createdAt } = row;
    const { kind, world, steps } = this.explorationOf(row);
    const model = modelIn(row);
    return {
      id,
      arena: arenaName,
      worldKind: kind.name,
      status: model ? 'scored' : 'open',
      blind,
      seed: model || !blind ? row.seed : null,
      ...world.state(steps, model),
      createdAt: createdAt.toISOString(),
      expiresAt: new Date(createdAt.getTime() + this.limits.sweepRetentionMs).toISOString(),
    };
  }
}

async function load(db: Transaction, caller: Caller, id: string): Promise<StoredDiscovery> {
  const row = await db.discovery.findUnique({ where: { id }, include: WITH_STEPS });
  return foundInReach(caller, row, 'discovery', id);
}

function modelIn({ model }: DiscoveryRow): JsonObject | null {
  return model === null ? null : (JSON.parse(model) as JsonObject);
}

function stepAt(route: string, { name, steps }: WorldKind): StepKind {
  const step = steps.find((each) => each.route === route);
  if (step) return step;
  throw new GateError('WRONG_STATE', `A world of the kind "${name}" takes no ${route}.`, {
    hint: `It takes ${steps.map((each) => each.route).join(', ')}.`,
  });
}
