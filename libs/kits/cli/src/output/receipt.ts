import {
  type AuditBody,
  type Details,
  type EvaluatorPin,
  fullVerdictOf,
  type Guarantee,
  type Receipt,
  type StrategyDiff,
} from '@heldout/contracts';
import { auditStanding, computedStanding, undoingInWords, UNDONE_WORDS } from '@heldout/summaries';
import { brief, count, counted, decimal, howScored, signed } from '@heldout/wording';
import { describePrediction, frontierRows, PLACES } from './design';
import { faultRows } from './faults';

/** More would bury the change that made them idle. */
const MOST_DROPPED_NAMED = 3;
const MOST_FILES_NAMED = 20;

const REASONS: Record<string, string> = {
  'beat-margin': 'it beat the champion by the margin',
  'below-margin': 'its gain is below the margin',
  worse: 'it misses the margin, and scored worse than the champion',
  'capped-loss': 'it gains only because of a cap, and loses on the uncapped values',
  'out-of-cases': 'the cases ran out before anything was shown',
  'out-of-budget': 'maxEvaluations left too few calls to show anything',
  'gave-up': 'a promotion had become very unlikely',
  'missing-answers': 'some of its calls had to be run again, and the verdict depends on whether those count',
  'above-smallest-effect': 'the effect is above the smallest of interest',
  'opposite-effect': 'the effect is the opposite of the claim',
  'capped-effect': 'the uncapped values speak against what the capped ones show',
  negligible: 'any effect is under half the smallest of interest',
  'too-small': 'any effect is under the smallest of interest',
};

export function describeReceipt(receipt: Receipt, failure?: string): string {
  const { id, body, details, audits, heldUntil, undone } = receipt;
  const isPlaced = body.purpose === 'frontier';
  const rows = [
    ['change', describeDiff(body.diff) || 'none'],
    ...(body.commit ? [['commit', `${body.commit}, by its proposer's word`]] : []),
    ...(details ? [] : [['scores', "hidden by the arena's policy"]]),
    ...(isPlaced ? frontierRows(receipt, failure) : details ? scoreRows(details) : []),
    ...(details?.predictions ?? []).map((prediction) => ['expected', describePrediction(prediction)]),
    ...howScored(body, details).map(({ label, text }) => [label, text]),
    ...capRows(details?.caps),
    ...faultRows(details?.faults, details?.reason),
    ...guaranteeRows(body.guarantee),
    ...(body.evaluatorPin ? [['grader', describePin(body.evaluatorPin)]] : []),
    ...audits.map((audit) => ['audit', describeAudit({ ...audit.body, ...audit.details })]),
    ...(body.claim ? [['claim', body.claim]] : []),
    ['receipt', id],
    ...promotionRows(receipt),
    ...(undone ? [[UNDONE_WORDS[undone.cause], undoingInWords(undone).replace(/\s+/g, ' ')]] : []),
    ...(heldUntil ? [['held', `until ${heldUntil}, when it is signed and proposers are told`]] : []),
  ];
  const width = Math.max(...rows.map(([label]) => label!.length));
  return [headingOf(receipt), ...rows.map(([label, text]) => `  ${label!.padEnd(width)}  ${text!}`)].join(
    '\n',
  );
}

function headingOf({ body, details }: Receipt): string {
  const verdict = fullVerdictOf({ body, details });
  const word = verdict.toUpperCase();
  if (body.purpose !== 'frontier') {
    if (details) return `${word} (${details.reason}): ${describeReason(details)}`;
    return verdict === 'refused' ? `${word}: it was not shown to beat the champion` : word;
  }
  const reason = details && details.reason !== verdict ? ` (${details.reason})` : '';
  return `${word}${reason}: ${details?.guardrail ? describeReason(details) : (PLACES[verdict] ?? verdict)}`;
}

function promotionRows({ id, body, promotion }: Receipt): string[][] {
  if (promotion) return [['promoted', `at ${promotion.at}, by ${promotion.body.by.name}`]];
  return body.verdict === 'passed' ? [['next', `heldout promote ${id}`]] : [];
}

function scoreRows(details: Details): string[][] {
  const { control = {}, treatment = {}, champion = control, challenger = treatment } = details.means;
  return [
    ['gain', describeGain(details)],
    ...Object.entries(champion).map(([metric, mean]) => [
      metric,
      `${decimal(mean)} → ${decimal(challenger[metric]!)}`,
    ]),
  ];
}

function capRows(caps: Details['caps'] = {}): string[][] {
  return Object.entries(caps).map(([metric, { min, max, sides }]) => {
    const counts = Object.entries(sides).map(
      ([side, { capped, uncappedMean }]) =>
        `${side} ${capped > 0 ? `${count(capped)} capped, uncapped mean ${decimal(uncappedMean)}` : 'none capped'}`,
    );
    return ['cap', `${metric} within ${min} to ${max}: ${counts.join('; ')}`];
  });
}

const describePin = ({ hash, sandbox }: EvaluatorPin) =>
  `files ${hash.slice(0, 12)}, run ${sandbox === 'none' ? 'with NO SANDBOX' : 'in a sandbox'}`;

function guaranteeRows(guarantee: Guarantee | undefined): string[][] {
  if (guarantee?.cases === 'practice') return [['cases', 'practice cases, which anyone may have read']];
  const wear =
    guarantee?.cases === 'reused' &&
    `a private set, after ${counted(guarantee.earlierTrials, 'trial')} and ${counted(guarantee.earlierPromotions, 'promotion')}`;
  return [
    ...(wear ? [['cases', wear]] : []),
    ...(guarantee?.notPromised ? [['caution', guarantee.notPromised]] : []),
  ];
}

export function describeDiff({ params, files }: StrategyDiff): string {
  const changes = Object.entries(params);
  const dropped = changes.filter(([, { to }]) => to === null);
  const isSummed = dropped.length > MOST_DROPPED_NAMED;
  const changedFiles = Object.entries(files);
  const unnamed = changedFiles.length - MOST_FILES_NAMED;
  return [
    ...changes
      .filter(([, { to }]) => !isSummed || to !== null)
      .map(([knob, { from, to }]) => `${knob}: ${JSON.stringify(from)} → ${JSON.stringify(to)}`),
    ...(isSummed ? [`${dropped.length} knobs dropped`] : []),
    ...changedFiles
      .slice(0, MOST_FILES_NAMED)
      .map(
        ([name, { from, to }]) => `${name}: ${from === null ? 'added' : to === null ? 'deleted' : 'changed'}`,
      ),
    ...(unnamed > 0 ? [counted(unnamed, 'more file')] : []),
  ].join(', ');
}

function describeAudit({ by, computed, model }: AuditBody): string {
  const said = (part: string, outcome: string, why?: string) =>
    `${part} ${outcome === 'dissent' ? 'DISSENT' : outcome}${why ? ` (${why})` : ''}`;
  const findings = computed.findings?.map(({ message }) => message) ?? [];
  const grounds = [computed.reason ?? '', ...findings].join(' ').trim();
  return `${by.name}: ${said('computed', computedStanding(computed), grounds)}, ${said(model.name ?? 'model', model.outcome, model.reason)}`.replace(
    /\s+/g,
    ' ',
  );
}

/** The gravest thing that any auditor has said. */
export const describeAudits = ({ audits }: Receipt): string =>
  auditStanding(audits).replace('dissent', 'DISSENT');

export function describeReason({ reason, guardrail, gain, preference }: Details): string {
  if (reason === 'beat-margin' && preference) return 'the judge prefers it to the champion, by the margin';
  if (reason === 'worse' && (gain.high ?? 0) > 0) return `${REASONS[reason]!}, though perhaps by chance`;
  if (!guardrail) return REASONS[reason] ?? reason;
  return `${guardrail.metric}${reason === 'capped-loss' ? ', uncapped,' : ''} worsened past the limit of ${guardrail.maxDrop}${guardrail.slice ? ` on ${guardrail.slice}` : ''}${guardrail.against ? ', against the best champion so far' : ''}`;
}

export function describeGain({ gain: { mean, low, high }, cases, alpha }: Details): string {
  const over = `over ${counted(cases, 'case')}`;
  if (low === null || high === null) return `${signed(mean)} ${over}, with no error guarantee`;
  return `${signed(mean)}, interval [${signed(low)}, ${signed(high)}], ${over} at alpha ${brief(alpha)}`;
}
