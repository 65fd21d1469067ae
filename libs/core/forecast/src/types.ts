import type { Evidence, Metric, Policy, RuleName, SetSize, Wear } from '@heldout/contracts';

export interface Pilot {
  /** Its sides, "champion" and "challenger", are both the champion. */
  pilot: Evidence;
  /** Where the pilot ran whole groups, the positions in it of each group's rows. */
  pilotGroups?: number[][];
  /** Wall time, as the pilot went. */
  secondsAnEvaluation?: number;
}

export interface PlanInput extends Pilot {
  policy: Policy;
  /** The next trial's. */
  alpha: number;
  metrics: Metric[];
  slices: Record<string, number>;
  /** The private set. Without one, cases are fresh. */
  caseSet?: SetSize;
  wear?: Wear;
  /** Under the policy's `maxEvaluations`, a hard cap on the arena's evaluator calls. */
  evaluationsLeft?: number;
  /** How many calls one side's score on a row stands for. Default: 1. */
  callsAnEvaluation?: number;
  /** Before the private set retires. */
  trialsLeft?: number;
}

/**
 * A `similar` challenger differs from the champion only as much as the champion does from itself. The errors of
 * an `unrelated` one have nothing to do with the champion's.
 */
export type Scenario = 'similar' | 'unrelated';
export type ByScenario<Value> = Record<Scenario, Value>;

export interface Forecast {
  rule: RuleName;
  margin: number;
  alpha: number;
  errorControl: Policy['errorControl'];
  feedback: Policy['feedback'];
  maxCases: number;
  /** Null where cases are fresh. */
  caseSet: SetSize | null;
  /** Null where each row is a case. */
  groups: GroupSummary | null;
  /** The cases that a promotion waits for, where the primary metric or a guarded one has a cap. */
  casesToWatchCaps: number | null;
  /** The simulated trials behind each chance. */
  simulatedTrials: number;
  pilot: PilotSummary;
  scenarios: ByScenario<ScenarioForecast>;
  /** A trial that runs all of `maxCases`. */
  longestTrial: Cost;
  guardrails: GuardrailForecast[];
  /** Null unless trials spend a private set's budget. */
  outlook: SetOutlook | null;
  evaluationsLeft: number | null;
  trialsLeft: number | null;
  warnings: string[];
}

/** The primary metric in the pilot, over both runs of each case. */
export interface PilotSummary {
  metric: Metric;
  cases: number;
  evaluations: number;
  failures: number;
  /** Scores that the metric's cap moved. */
  capped: number;
  mean: number;
  /** From the mean to the best possible score. */
  headroom: number;
  lowest: number;
  highest: number;
  /** The standard deviation of the difference between two runs of one case. */
  spreadBetweenRuns: number;
  /** The standard deviation of one run's score. */
  spreadAcrossCases: number;
}

export interface ScenarioForecast {
  useless: TrialForecast;
  /** At the smallest gain that is promoted 80% of the time. Null if none within the headroom is. */
  detectable: TrialForecast | null;
  /** When only the guardrails make `detectable` null, what its gain would be without them. */
  gainWithoutGuardrails: number | null;
}

export interface TrialForecast extends Cost {
  gain: number;
  /** The chance of a promotion. */
  promoted: number;
}

export interface Cost {
  evaluations: number;
  seconds: number | null;
}

export interface GuardrailForecast {
  metric: string;
  slice: string | null;
  rule: RuleName;
  maxDrop: number;
  /** The cases of its slice that `maxCases` holds, on average. */
  expectedCases: number;
  /** The pilot's cases in its slice. */
  pilotCases: number;
  /** Whether those were so few that the whole pilot stood in for them. */
  borrowed: boolean;
  /** Whether every score that stood for it was the same. */
  constant: boolean;
  scenarios: ByScenario<GuardrailChance>;
}

export interface GuardrailChance {
  /** The chance that it is shown within `maxCases` when nothing really worsened. */
  shown: number;
  /** The smallest that is shown 80% of the time, or null if none is. */
  smallestMaxDrop: number | null;
}

export interface GroupSummary {
  count: number;
  meanRows: number;
  /** In a case of the pilot. */
  pilotMeanRows: number;
  /** `assumed` takes a group's mean to vary as much as one row does, which is the most that it can. */
  spread: 'measured' | 'assumed';
}

export interface SetOutlook {
  wear: Wear;
  promotionsLeft: ByScenario<PromotionsLeft>;
  /** Null while the set is unworn. */
  newSet: NewSetForecast | null;
}

export interface PromotionsLeft {
  promotions: Promotion[];
  /** What rules out one more. Null if the set supports more than are listed. */
  limit: 'trials' | 'headroom' | 'undetectable' | null;
}

export interface Promotion {
  alpha: number;
  /** The smallest that is promoted 80% of the time, over the champion before it. */
  gain: number;
}

/** The first trial on a set that has no case in common with the worn one. */
export interface NewSetForecast {
  alpha: number;
  servesBetter: boolean;
  scenarios: ByScenario<{
    /** The smallest that a new set of the same size detects, or null if none is. */
    gain: number | null;
    /** The fewest new cases that detect what the worn set does. Null if that detects nothing. */
    casesToMatch: number | null;
  }>;
}
