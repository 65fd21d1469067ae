/** Every size limit of the API. docs/reference/api.md states them for users. */
export const LIMITS = {
  bodyBytes: 1024 * 1024,
  nesting: 32,
  waitSeconds: 60,
  pageSize: 500,
  trialCases: 100_000,
  concurrentTrials: 64,
  guardrails: 32,
  ways: 16,
  repeats: 100,
  batch: 1024,
  strategyFiles: 100,
  strategyBytes: 2 * 1024 * 1024,
  strategyBlobs: 5000,
  /** Files and folders at the top of a strategy that are blobs or hold one. Each is a mount in every call. */
  strategyMounts: 200,
  uploadSeconds: 6 * 3600,
  /** For each token, at each gate. */
  uploadsAtOnce: 16,
  hypothesisBytes: 16 * 1024,
  sweepStrategies: 256,
  sweepStrategyBytes: 16 * 1024 * 1024,
  sweepCases: 1_000_000,
  /** Cases times strategies. */
  sweepEvaluations: 10_000_000,
  tracedSweepEvaluations: 10_000,
  /** The first cases of a sweep, on which two of its strategies are compared one by one. */
  comparedCases: 10_000,
  rowsAStep: 10_000,
  setCases: 250_000,
  setBytes: 1024 * 1024 * 1024,
  caseBytes: 1024 * 1024,
  slices: 100,
  objectives: 8,
  receivers: 100,
  /** Each gate keeps three connections to Redis for each. */
  teams: 200,
  /** Of one claim. */
  forecasts: 32,
  objections: 64,
  replications: 10,
  /** Of one strategy on one case: their number, and their size together. */
  artifacts: 16,
  artifactBytes: 5 * 1024 * 1024,
  /** The first evaluations of a traced sweep, whose artifacts are kept. */
  sweepEvaluationsWithArtifacts: 16,
} as const;
