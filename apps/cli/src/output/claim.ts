import { summaryOf } from '@heldout/claims';
import type { Claim, ClaimTrial, EarlierClaim, Objection } from '@heldout/contracts';
import { brief, count, counted, decimal, signed } from './numbers';
import { describeDiff } from './receipt';
import { table } from './table';

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

export function describeClaim(claim: Claim): string {
  const { id, question, diff, design, trial, analysis, objections, replications, review, forecasts, costs } =
    claim;
  const rows = [
    ['claim', oneLine(claim.statement)],
    ['change', describeDiff(diff) || 'none'],
    ['question', `${question.metric} ${question.direction} by more than ${brief(question.smallestEffect)}`],
    ...(design?.blockers ?? []).map((blocker) => ['blocked', describeObjection(blocker)]),
    ...(trial ? [['effect', describeTrial(trial)]] : []),
    ...(analysis && analysis.summary !== summaryOf(trial!.verdict, question)
      ? [['analysis', oneLine(analysis.summary)]]
      : []),
    ...objections.map((each) => [
      each.resolution ? 'settled' : 'objection',
      `${describeObjection(each)} [${each.entry}]`,
    ]),
    ...replications.map((again) => ['replication', `${again.verdict}: ${describeTrial(again)}`]),
    ...(review
      ? [
          [
            'review',
            `${review.standing}, with the confidence "${review.confidence.level}". ${review.grounds}`,
          ],
        ]
      : []),
    ...forecasts.map(({ role, probability, brier, crps }) => [
      'forecast',
      `${role} ${probability.toFixed(2)}${brier === null ? '' : `, Brier ${brier.toFixed(3)}`}${crps === null ? '' : `, CRPS ${decimal(crps)}`}`,
    ]),
    [
      'cost',
      [
        costs.evaluations === null
          ? 'hidden'
          : `${counted(costs.evaluations, 'evaluation')}, ${count(costs.cpuMs!)} ms`,
        counted(costs.tokens, 'token'),
      ].join(', '),
    ],
    ...claim.earlierClaims.map((earlier) => ['earlier', describeEarlier(earlier)]),
    ['id', id],
  ];
  const width = Math.max(...rows.map(([label]) => label!.length));
  return [headingOf(claim), ...rows.map(([label, text]) => `  ${label!.padEnd(width)}  ${text!}`)].join('\n');
}

function headingOf({ status, holder, verdict, question, review, cause, proposalId }: Claim): string {
  if (status === 'decided')
    return `${verdict!.toUpperCase()}${review?.standing === 'held' ? ', BUT HELD' : ''}: ${summaryOf(verdict!, question)}`;
  if (status === 'waiting') return `WAITING for its ${holder!}: see "heldout claims act --help".`;
  if (status === 'failed') return `FAILED: ${cause ?? ''} To go on: heldout proposals retry ${proposalId!}`;
  return status === 'cancelled' ? `CANCELLED: ${cause ?? ''}` : status.toUpperCase();
}

function describeTrial({ result }: ClaimTrial): string {
  if (!result) return "hidden by the arena's policy";
  const { mean, low, high } = result.effect;
  return `${signed(mean)} in the claimed direction, interval [${signed(low!)}, ${signed(high!)}], over ${counted(result.cases, 'case')}`;
}

const describeObjection = ({ check, severity, message, test }: Objection) =>
  oneLine(`${check} (${severity}): ${message} To settle it: ${test.description}`);

export const describeEarlier = ({ id, verdict, review, question }: EarlierClaim): string =>
  `${verdict ?? 'no verdict'}${review ? `, ${review.standing}` : ''}, for ${question.direction} by ${brief(question.smallestEffect)}: ${id}`;

export function listClaims(claims: Claim[]): string {
  return table(
    ['at', 'name', 'change', 'metric', 'status', 'verdict', 'standing', 'confidence', 'id'],
    claims.map(({ createdAt, name, diff, question, status, verdict, review, id }) => [
      ...[
        createdAt,
        name ?? '',
        describeDiff(diff),
        `${question.metric} ${question.direction}`,
        status,
        verdict ?? '',
      ],
      ...[review?.standing ?? '', review?.confidence.level ?? '', id],
    ]),
  );
}
