import {
  DEFAULT_POLICY,
  type EvaluatorAnswer,
  type EvidenceCase,
  patchPolicy,
  type ShardJob,
  type TrialPlan,
} from '@heldout/contracts';
import { alphaOnSet, currentRule, refereeFor, UNWORN, withRepeatsJoined } from '@heldout/decision';
import { external } from '@heldout/external';
import {
  evidenceOf,
  type Line,
  type RandomStream,
  TRIAL_SIDES,
  withLaterRepeatsInDoubt,
  withRecount,
} from '@heldout/scoring';
import { type Arm, drawRows, graderOf, METRIC, type Reply, type Side } from './arms';
import { isPromotedWithoutFaults, type TrialOutcome } from './outcome';

const config = external.configSchema.parse({ evaluator: 'grader', cases: 'cases', metrics: [METRIC] });
const STRATEGIES = TRIAL_SIDES.map((side) => ({ params: { side }, files: {} }));

/** The worker's own reruns and the gate's own rule, with no queue and no waiting between them. */
export async function simulateTrial(arm: Arm, random: RandomStream): Promise<TrialOutcome> {
  const plan = planFor(arm);
  const rows = drawRows(arm, random);
  const grade = graderOf(arm, rows, random);
  let turns = 0;
  const line: Line = {
    batch: 1,
    takeTurns: (more) => Promise.resolve((turns += more) - more),
    elapsedMs: () => 0,
    clear: () => Promise.resolve(undefined),
    save: () => Promise.resolve(),
    call: (asked) =>
      Promise.resolve(
        asked.map(({ call }) => answerOf(grade(call.strategy.params['side'] as Side, Number(call.caseJson)))),
      ),
  };
  const referee = refereeFor(plan.rule);
  const count = referee.start(plan);
  let evidence: EvidenceCase[] = [];
  while (!count.outcome) {
    evidence.push(await scoreCase(arm, count.cases, line));
    referee.add(plan, count, evidence.at(-1)!);
  }
  let ruling = referee.judge(plan, evidence, {});
  while (ruling.wantsRecount) {
    const recounted = [];
    for (const row of evidence)
      recounted.push(withRecount(row, await scoreCase(arm, row.case, line), plan.metrics));
    evidence = recounted;
    ruling = referee.judge(plan, evidence, {});
  }
  return {
    isPromoted: ruling.verdict === 'promoted',
    recounts: ruling.faults?.recounts ?? 0,
    isPromotedWithoutFaults: isPromotedWithoutFaults(plan, rows),
  };
}

function planFor({ cases, stateless }: Arm): TrialPlan {
  const policy = patchPolicy(DEFAULT_POLICY, { ...external.defaultPolicy!(config), maxCases: cases });
  return {
    rule: currentRule(policy.rule),
    policy,
    alpha: alphaOnSet(policy, UNWORN),
    metrics: [METRIC],
    slices: {},
    caseSet: { size: cases },
    stateless,
  };
}

async function scoreCase({ repeats = 1 }: Arm, id: number, line: Line): Promise<EvidenceCase> {
  const seedOf = (index: number) => index.toString(16).padStart(8, '0');
  const job: ShardJob = {
    runId: '',
    proposalId: null,
    firstCase: id,
    attempt: 1,
    domain: external,
    config,
    split: 'trial',
    traces: false,
    secret: true,
    strategies: STRATEGIES,
    contender: 1,
    seeds: [seedOf(id)],
    rows: [String(id)],
    repeats,
    probe: { strategy: STRATEGIES[0]!, row: '0', seed: seedOf(0) },
  };
  for (;;) {
    const { sheet } = await external.evaluateShard(job, line);
    if (sheet.firstEmpty() === sheet.size) {
      const rows = withLaterRepeatsInDoubt(evidenceOf(sheet, id, TRIAL_SIDES), [METRIC]);
      return withRepeatsJoined(rows, repeats, [METRIC])[0]!;
    }
    job.partial = sheet.encode();
  }
}

function answerOf(reply: Reply): EvaluatorAnswer {
  if (typeof reply === 'number') return { kind: 'scored', metrics: { [METRIC.name]: reply }, log: '' };
  return { kind: reply === 'busy' ? 'outage' : 'crashed', summary: reply, why: reply, log: '' };
}
