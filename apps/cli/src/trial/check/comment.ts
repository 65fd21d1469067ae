import { describeAudits, describeDiff, describeGain, describeReason, type Outcome } from '@heldout/cli-kit';
import { fullVerdictOf, type Receipt, type StrategyDiff } from '@heldout/contracts';
import { codeSpan, howScored } from '@heldout/wording';

const heading = (arena: string, word: string) => `### Heldout check of ${codeSpan(arena)}: ${word}`;
const changeLine = (diff: StrategyDiff) => `- **Change:** ${codeSpan(describeDiff(diff) || 'none')}`;
const command = (lead: string, line: string) => `${lead}\n\n\`\`\`sh\n${line}\n\`\`\``;

/** The body of a pull request's comment. It holds only what the token was shown. */
export function commentOn({ id, arena, status, cause, receipt }: Outcome): string {
  if (receipt) return commentOnReceipt(receipt);
  return [
    heading(arena, status),
    `There is no verdict${cause === null ? ' yet.' : `: ${codeSpan(cause)}`}`,
    ...(status === 'cancelled'
      ? []
      : [command('To go on:', `heldout proposals ${status === 'failed' ? 'retry' : 'wait'} ${id}`)]),
  ].join('\n\n');
}

export function commentOnDryRun(arena: string, diff: StrategyDiff): string {
  return [heading(arena, 'valid'), 'This was a dry run, so no trial ran.', changeLine(diff)].join('\n\n');
}

function commentOnReceipt(receipt: Receipt): string {
  const { id, arena, body, details, promotion } = receipt;
  const caution = body.guarantee?.cases === 'practice' ? undefined : body.guarantee?.notPromised;
  const facts = [
    changeLine(body.diff),
    ...(body.commit ? [`- **Commit:** ${codeSpan(body.commit)}, by its proposer's word`] : []),
    `- **Gain:** ${details ? describeGain(details) : "hidden by the arena's policy"}`,
    ...howScored(body, details).map(
      ({ label, text }) => `- **${label[0]!.toUpperCase()}${label.slice(1)}:** ${codeSpan(text)}`,
    ),
    ...(caution ? [`- **Caution:** ${codeSpan(caution)}`] : []),
    ...(describeAudits(receipt) === 'DISSENT' ? ['- **Audit:** an auditor dissents'] : []),
    `- **Receipt:** ${codeSpan(id)}`,
  ];
  const isPromotable = body.verdict === 'passed' && !promotion;
  return [
    heading(arena, fullVerdictOf(receipt)),
    summaryOf(receipt),
    facts.join('\n'),
    ...(isPromotable
      ? [command('The champion has not moved. After the merge, run:', `heldout promote ${id}`)]
      : []),
    ...(promotion ? ['It has been promoted.'] : []),
  ].join('\n\n');
}

function summaryOf({ body, details }: Receipt): string {
  if (body.verdict === 'passed') return 'It beat the champion by the margin.';
  const no = 'It was not shown to beat the champion';
  if (!details) return `${no}.`;
  // A guardrail's reason names a metric and a slice, which are the operator's text.
  return details.guardrail
    ? `It broke a guardrail: ${codeSpan(describeReason(details))}.`
    : `${no}: ${describeReason(details)}.`;
}
