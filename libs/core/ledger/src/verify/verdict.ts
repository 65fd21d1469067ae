import { type Details, type Entry, type Evidence, isPairwise, isYes } from '@heldout/contracts';
import { knowsRule, MalformedEvidence, mustRunKept } from '@heldout/decision';
import { hashJson, hashText, sameJson } from '../hashing';
import { draftReceipt } from '../receipt';
import { check, LedgerFault } from './fault';
import type { OpenTrial } from './history';
import { checkJudged } from './judged';

/** How far a receipt was checked: its place in the chain, its verdict from the evidence, or its scores from the seed. */
export type Depth = 'chain' | 'verdicts' | 'scores';

/** Runs a trial's first `cases` again. Null when its domain is unknown here, or does not replay exactly. */
export type Replay = (trial: OpenTrial, seed: string, cases: number) => Promise<Evidence | null>;

export type ExportedReceipt = Entry & { details?: Details; evidence?: Evidence };

export async function checkVerdict(
  receipt: ExportedReceipt,
  trial: OpenTrial,
  replay?: Replay,
): Promise<Depth> {
  const { body, details, evidence } = receipt;
  if (!details && !evidence && trial.registration.policy.feedback === 'verdict') {
    check(
      sameJson(body['guarantee'], trial.registration.guarantee),
      'VERDICT_MISMATCH',
      'its guarantee is not the registered one',
    );
    return 'chain';
  }
  check(details && evidence, 'MISSING_EVIDENCE', 'its details or its evidence are missing');
  check(hashJson(details) === body['detailsHash'], 'DETAILS_MISMATCH', 'its details are not the signed ones');
  check(
    hashText(details.seed) === trial.registration.seedHash,
    'SEED_MISMATCH',
    'its seed is not the registered one',
  );
  check(
    hashJson(evidence) === details.evidenceHash,
    'EVIDENCE_MISMATCH',
    'its evidence is not the signed evidence',
  );
  const cited = [...(trial.cited?.members ?? []), trial.cited?.parent];
  if (!knowsRule(trial.registration.rule) || cited.some((earlier) => earlier && !earlier.scores))
    return 'chain';

  const expected = recompute(trial, String(body['registration']), details, evidence);
  const differing = [...differingFields(expected.details, details), ...differingFields(expected.body, body)];
  const outcome = `${expected.body.verdict} (${expected.details.reason}) after ${expected.details.cases} cases`;
  check(
    differing.length === 0,
    'VERDICT_MISMATCH',
    `its evidence gives ${outcome}, and another ${differing.join(', ')}`,
  );

  check(
    !mustRunKept(details, isYes(expected.body.verdict)),
    'VERDICT_MISMATCH',
    'it rests on kept scores, though it is a win or they had drifted',
  );
  if (isPairwise(trial.registration.config)) checkJudged(trial.registration, details.seed, evidence);

  const replayed = await replay?.(trial, details.seed, details.cases);
  if (!replayed) return 'verdicts';
  const firstOff = evidence.findIndex((recorded, index) => !sameJson(recorded, replayed[index]));
  check(firstOff < 0, 'REPLAY_MISMATCH', `case ${firstOff} scores differently when it is run again`);
  return 'scores';
}

function recompute(
  trial: OpenTrial,
  registrationHash: string,
  { seed, salt, reason, artifacts, cpuMs }: Details,
  evidence: Evidence,
) {
  try {
    return draftReceipt({
      ...trial,
      registrationHash,
      seed,
      salt,
      evidence,
      artifacts,
      cpuMs,
      standing: trial.cited && {
        members: trial.cited.members.map(({ strategy, scores }) => ({ strategy, scores: scores! })),
        parent: trial.cited.parent?.scores,
      },
      outOfBudget: reason === 'out-of-budget',
    });
  } catch (error) {
    if (!(error instanceof MalformedEvidence)) throw error;
    throw new LedgerFault('VERDICT_MISMATCH', `its evidence gives no verdict: ${error.message}`);
  }
}

function differingFields(expected: Record<string, unknown>, found: Record<string, unknown>): string[] {
  const fields = new Set([
    ...Object.keys(expected),
    'displaced',
    'dominatedBy',
    'predictions',
    'caps',
    'faults',
    'kept',
    'preference',
    'classes',
    'repeats',
    'way',
    'metric',
  ]);
  return [...fields].filter((field) => !sameJson(expected[field] ?? null, found[field] ?? null));
}
