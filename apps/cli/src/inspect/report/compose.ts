import { namesIn, numeralIn } from '@heldout/claims';
import { describeDiff } from '@heldout/cli-kit';
import type { ClaimRecord, ClaimTrial, Objection } from '@heldout/contracts';
import { canonicalJson } from '@heldout/ledger';
import { type Block, cite, citeChance, type Line, quoted, type Span } from './document';
import type { Cited, Findings } from './read-findings';

const HIDDEN = 'hidden from this reader';

/** Claims stand in the order of the ledger, each in the same form, whatever it found. */
export function composeReport({ arena, claims, receipts, promotions, entries }: Findings): Block[] {
  const section = (title: string, blocks: Block[], otherwise: string): Block[] => [
    { heading: [title], level: 2 },
    ...(blocks.length > 0 ? blocks : [{ paragraph: [otherwise] }]),
  ];
  const overview = {
    head: ['Entry', 'Claim', 'Question', 'Verdict', 'Standing', 'Confidence in the verdict'],
    rows: claims.map(overviewRow),
  };
  const trials = {
    head: ['Entry', 'Change', 'Verdict', 'Gain', 'Cases'],
    rows: receipts.map((receipt) => receiptRow(receipt, promotions.get(receipt.hash))),
  };
  return [
    { heading: ['Report on ', quoted(arena)], level: 1 },
    {
      paragraph: [
        'Written from the verified ledger. Every number links to the entry that it comes from, or is computed from. Effects are signed so that the claimed direction is positive.',
      ],
    },
    ...section(
      'Claims',
      claims.length > 0 ? [overview, ...claims.flatMap((claim) => claimBlocks(claim, receipts))] : [],
      'Nothing has been claimed.',
    ),
    ...section('Proposals', receipts.length > 0 ? [trials] : [], 'No proposal has a verdict.'),
    ...section(
      'Entries',
      entries.map(({ seq, kind, at, hash, body, details }) => ({
        entry: { seq, title: `${seq}: ${kind}, ${at}`, text: canonicalJson({ hash, body, details }) },
      })),
      'There is none to cite.',
    ),
  ];
}

const titleOf = ({ name, diff }: ClaimRecord): Span => quoted(name ?? (describeDiff(diff) || 'no change'));

const questionOf = ({ question, seq }: ClaimRecord): Line => [
  quoted(question.metric),
  ` ${question.direction} by more than `,
  cite(question.smallestEffect, { seq }, 'smallestEffect'),
];

function outcomeOf({ verdict, withdrawal, design }: ClaimRecord): string {
  return verdict ?? (withdrawal ? 'cancelled' : design?.blockers.length ? 'blocked' : 'no verdict yet');
}

function overviewRow(claim: ClaimRecord): Line[] {
  const { review } = claim;
  return [
    [cite(claim.seq, claim, 'seq')],
    [titleOf(claim)],
    questionOf(claim),
    [outcomeOf(claim)],
    [review?.standing ?? (claim.verdict && !claim.withdrawal ? 'not yet reviewed' : '')],
    [review?.confidence.level ?? ''],
  ];
}

function receiptRow(receipt: Findings['receipts'][number], promotion: Cited | undefined): Line[] {
  const { body, details } = receipt;
  const gain = !details ? [HIDDEN] : body.purpose === 'frontier' ? [] : effectOf(details.gain, receipt);
  return [
    [cite(receipt.seq, receipt, 'seq')],
    [quoted(describeDiff(body.diff))],
    promotion
      ? ['promoted in entry ', cite(promotion.seq, promotion, 'seq'), ', after its check passed']
      : [body.verdict],
    gain,
    details ? [cite(details.cases, receipt, 'cases')] : [],
  ];
}

function effectOf(
  { mean, low, high }: { mean: number; low: number | null; high: number | null },
  source: { seq: number },
): Line {
  const interval =
    low === null || high === null
      ? []
      : [', from ', cite(low, source, 'low'), ' to ', cite(high, source, 'high')];
  return [cite(mean, source, 'mean'), ...interval];
}

function claimBlocks(claim: ClaimRecord, receipts: Findings['receipts']): Block[] {
  const { question, design, trial, replications, analysis, review, withdrawal, costs } = claim;
  const names = namesIn(claim);
  const prose = (text: string): Span =>
    numeralIn(text, names) === undefined ? quoted(text) : '(left out, since it holds a numeral)';
  // A person's own statement may name a knob's value. A model's may not.
  const stated = claim.model === undefined ? quoted : prose;
  const objection = ({ check, severity, message, test }: Objection): Line => [
    `${check}, ${severity}: `,
    prose(message),
    ' To settle it: ',
    prose(test.description),
  ];
  const fact = <T>(label: string, items: readonly (T | null)[], line: (item: T) => Line) =>
    items.flatMap((item): [string, Line][] => (item === null ? [] : [[label, line(item)]]));

  const facts = [
    ...fact('Claim', [claim], () => [stated(claim.statement), ' By ', quoted(claim.by.name), '.']),
    ...fact('Refuted if', [claim], () => [stated(claim.refutation)]),
    ...fact('Question', [claim], () => [
      quoted(describeDiff(claim.diff) || 'no change'),
      ' moves ',
      ...questionOf(claim),
    ]),
    ...fact('Replicates', [receipts.find(({ hash }) => hash === claim.replicates) ?? null], (promotion) => [
      'The promotion in entry ',
      cite(promotion.seq, promotion, 'seq'),
    ]),
    ...fact('Design', [design], (made) => [
      ...[
        'At most ',
        cite(made.maxCases, made, 'maxCases'),
        ' cases, at alpha ',
        cite(made.alpha, made, 'alpha'),
      ],
      ...(made.power === null
        ? []
        : [
            ', with a power of about ',
            citeChance(made.power, made, 'power'),
            ' for twice the smallest effect',
          ]),
      made.placebo ? ', and a placebo' : '',
    ]),
    ...fact('Blocked', design?.blockers ?? [], objection),
    ...fact('Trial', [trial], trialLine),
    ...fact('Analysis', [analysis], ({ summary }) => [prose(summary)]),
    ...fact('Objection', claim.objections, (raised) => [
      raised.resolution ? (raised.resolution.evidence ? 'Settled. ' : 'Withdrawn. ') : 'Open. ',
      ...objection(raised),
    ]),
    ...fact('Replication', replications, trialLine),
    ...fact(
      'Cut short',
      claim.steps.filter(({ kind }) => kind === 'abandonment'),
      (step) => [`A trial of the ${step.role}, in entry `, cite(step.seq, step, 'seq')],
    ),
    ...fact('Cancelled', [withdrawal], ({ cause }) => [quoted(cause)]),
    ...fact('Review', [review], (made) => [
      `${made.standing}, ${made.confidence.level} (`,
      cite(made.confidence.probability, made, 'confidence'),
      '). ',
      prose(made.grounds),
    ]),
    ...fact('Forecast', claim.forecasts, (made) => [
      ...[
        `The ${made.role}, `,
        quoted(made.by.name),
        ', gave it ',
        citeChance(made.probability, made, 'probability'),
      ],
      ...(made.brier === null ? [] : [', for a Brier score of ', citeChance(made.brier, made, 'brier')]),
      ...(made.crps === null ? [] : [' and a CRPS of ', cite(made.crps, made, 'crps')]),
    ]),
    ...fact('Cost', [costs], ({ evaluations, cpuMs, tokens }) => [
      ...(evaluations === null || cpuMs === null
        ? []
        : [
            cite(evaluations, claim, 'evaluations'),
            ' evaluations, ',
            cite(cpuMs, claim, 'cpuMs'),
            ' ms of workers’ time, ',
          ]),
      ...[cite(tokens, claim, 'tokens'), ' tokens'],
    ]),
  ];
  const intervals = [trial, ...replications].flatMap((run, index) => {
    const { mean, low, high } = run?.result?.effect ?? {};
    return mean === undefined
      ? []
      : { label: index === 0 ? 'trial' : 'replication', mean, low: low!, high: high! };
  });
  const standing = review?.standing === 'held' ? ', but held' : '';
  return [
    {
      heading: [
        `${outcomeOf(claim)}${standing}: `.replace(/^./, (first) => first.toUpperCase()),
        titleOf(claim),
      ],
      level: 3,
    },
    ...(intervals.length > 0 ? [{ intervals, smallestEffect: question.smallestEffect }] : []),
    { facts },
  ];
}

function trialLine(trial: ClaimTrial): Line {
  const { verdict, result } = trial;
  if (!result) return [`${verdict}; its numbers are ${HIDDEN}`];
  return [
    `${verdict}: an effect of `,
    ...effectOf(result.effect, trial),
    ', over ',
    cite(result.cases, trial, 'cases'),
    ' cases',
  ];
}
