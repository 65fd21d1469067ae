import { checkDesign, type ClaimHistory, forecastFrom, PILOT_CASES, pilotOf } from '@heldout/claims';
import { GateError, type Pilot, THE_GATE } from '@heldout/contracts';
import { withRepeatsJoined } from '@heldout/decision';
import { DomainRegistry, evidenceOf, ScoreSheet } from '@heldout/scoring';
import type { ClaimRow, RunRow, Transaction } from '@heldout/store';
import { Injectable } from '@nestjs/common';
import { loadedSet } from '../../arenas/case-sets/set-rows';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { textsInSlices } from '../../arenas/strategies/strategy-rows';
import { SweepsService } from '../../contest/sweeps/sweeps.service';
import { sheetShape } from '../../runs/state/run';
import { appendStep } from './claim-rows';
import type { Plan } from './claim-terms';
import { critiqueOf, metricOf, sidesOf } from './critique';

/** Pilots a plan on practice cases, and puts it on the ledger with the check of it. */
@Injectable()
export class Designer {
  constructor(
    private readonly domains: DomainRegistry,
    private readonly sweeps: SweepsService,
  ) {}

  /** Returns the pilot's id while it runs, and nothing once the design is on the ledger. */
  async work(arena: LockedArena, history: ClaimHistory, row: ClaimRow): Promise<string | undefined> {
    const { tx, state } = arena;
    const { question, sides, replicates } = history.claim;
    const plan = JSON.parse(row.plan!) as Plan;
    if (replicates) {
      await appendStep(arena, history, 'design', {
        ...plan,
        role: 'designer',
        pilot: null,
        power: null,
        blockers: [],
      });
      return undefined;
    }

    const { blockers: flaws } = await critiqueOf(tx, this.domains, state, {
      ...sides,
      placebo: plan.placebo,
    });
    const design = { ...plan, question, metric: metricOf(this.domains, state, question), sides, flaws };
    // What fails even without noise is not worth a pilot.
    const isHopeless = checkDesign({ ...design, pilot: null }).blockers.length > 0;
    const pilotId =
      row.pilotId ?? (isHopeless ? undefined : await this.startPilot(arena, history, row, plan));
    const run = pilotId ? await tx.run.findUnique({ where: { id: pilotId } }) : null;
    if (run && !run.endedAt) return run.id;

    const pilot = run?.status === 'done' ? await this.read(tx, history, run) : null;
    const checked = checkDesign({ ...design, pilot });
    if (pilot && checked.blockers.length === 0 && plan.by.id === THE_GATE.id)
      await appendStep(arena, history, 'forecast', {
        role: 'designer',
        by: THE_GATE,
        ...forecastFrom(pilot, question),
      });
    await appendStep(arena, history, 'design', { ...plan, role: 'designer', pilot, ...checked });
    return undefined;
  }

  /** There is none without practice cases, or where the owner's quota or the arena's cap has no room for it. */
  private async startPilot(
    arena: LockedArena,
    { claim }: ClaimHistory,
    { ownerId }: ClaimRow,
    { placebo }: Plan,
  ) {
    const { tx, state } = arena;
    const set = await loadedSet(tx, state, 'practiceCases');
    if (state.archivedAt || (set ? set.purgedAt : state.caseSets.cases)) return undefined;
    const arms = await sidesOf(tx, { ...claim.sides, placebo });
    const texts = await textsInSlices(Object.values(arms));
    const sides = Object.keys(arms).map((name, index) => ({ name, strategy: texts[index]! }));
    try {
      return await this.sweeps.open(
        arena,
        ownerId,
        sides,
        { cases: Math.min(PILOT_CASES, set?.size ?? Infinity) },
        set,
      );
    } catch (error) {
      if (error instanceof GateError) return undefined;
      throw error;
    }
  }

  private async read(db: Transaction, { claim }: ClaimHistory, run: RunRow): Promise<Pilot> {
    const results = await db.shardResult.findMany({
      where: { runId: run.id },
      orderBy: { firstCase: 'asc' },
    });
    const shape = sheetShape(this.domains, run, 0);
    const rows = results.flatMap(({ sheet, cases, firstCase }) =>
      evidenceOf(ScoreSheet.decode(sheet, { ...shape, cases }), firstCase, run.sideNames),
    );
    return pilotOf(claim.question, withRepeatsJoined(rows, run.repeats, shape.metrics), run.busyMs);
  }
}
