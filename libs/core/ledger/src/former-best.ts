import type { Details, RegistrationBody } from '@heldout/contracts';

export interface Win {
  registration: RegistrationBody;
  means: Details['means'] | undefined;
}

/** The candidates in each metric. One that is missing has only the champion. */
type BestByMetric = Map<string, string[]>;

/**
 * Follows which champions may be the best so far in each metric. A guardrail that looked only at the last champion
 * would let small drops add up. The gate and the verifier both go by this.
 */
export class FormerBest {
  /** False once a win's scores were needed and not at hand, as for an auditor who follows the entries alone. */
  isCertain = true;
  private present: BestByMetric = new Map();
  private champion = '';
  private readonly atCrowning = new Map<string, BestByMetric>();

  /** With no `win` it is the arena's first champion, or a rollback, which forgets those that came after it. */
  crown(champion: string, win?: Win): void {
    if (win && !win.means && win.registration.policy.feedback !== 'verdict') this.isCertain = false;
    const afterWin = (won: Win) =>
      new Map(won.registration.metrics.map(({ name }) => [name, after(this.bestIn(name), name, won)]));
    this.present = win ? afterWin(win) : (this.atCrowning.get(champion) ?? new Map<string, string[]>());
    this.atCrowning.set(champion, this.present);
    this.champion = champion;
  }

  /** The sides that a trial adds for its guarded metrics. */
  termsFor(
    guarded: string[],
    challenger: string,
  ): { sides: Record<string, string>; formerBest?: Record<string, string[]> } {
    const othersIn = (metric: string) =>
      this.bestIn(metric).filter((id) => id !== this.champion && id !== challenger);
    const metrics = [...new Set(guarded)].filter((metric) => othersIn(metric).length > 0);
    const ids = [...new Set(metrics.flatMap(othersIn))];
    const nameOf = (id: string) => (ids.length === 1 ? 'best' : `best-${ids.indexOf(id) + 1}`);
    return {
      sides: Object.fromEntries(ids.map((id) => [nameOf(id), id])),
      ...(ids.length > 0 && {
        formerBest: Object.fromEntries(metrics.map((metric) => [metric, othersIn(metric).map(nameOf)])),
      }),
    };
  }

  private bestIn(metric: string): string[] {
    return this.present.get(metric) ?? [this.champion];
  }
}

/**
 * A champion that was beaten in the metric drops out. So does each side of the trial but the one with the best mean,
 * unless the scores were hidden: the next trial's sides would give that away.
 */
function after(before: string[], metric: string, { registration, means }: Win): string[] {
  const { sides, metrics, policy } = registration;
  const beaten = metrics[0]!.name === metric ? sides['champion'] : undefined;
  const left = [...new Set([...before.filter((id) => id !== beaten), sides['challenger']!])];
  if (policy.feedback === 'verdict' || !means) return left;

  const sign = metrics.find(({ name }) => name === metric)!.direction === 'max' ? 1 : -1;
  const scoreOf = new Map(
    Object.keys(sides)
      .sort()
      .map((side) => [sides[side]!, sign * means[side]![metric]!]),
  );
  const measured = left.filter((id) => scoreOf.has(id));
  const best = measured.reduce((one, other) => (scoreOf.get(other)! >= scoreOf.get(one)! ? other : one));
  return left.filter((id) => id === best || !scoreOf.has(id));
}
