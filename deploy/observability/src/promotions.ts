import { ARENA, dashboard } from './dashboard';
import { bars, figure, lines, percentiles } from './panels';

const COLORS = {
  promoted: 'green',
  passed: 'light-green',
  refused: 'orange',
  inconclusive: 'blue',
  frontier: 'dark-green',
  dominated: 'yellow',
  infeasible: 'purple',
  crashed: 'red',
};
const AUDIT_COLORS = { concur: 'green', dissent: 'red', absent: 'gray' };

const inRange = (counter: string) => `round(sum(increase(${counter}[$__range])))`;
const verdicts = (verdict: string) => inRange(`heldout_verdicts_total{${ARENA}, verdict="${verdict}"}`);
const proposals = (status: string) =>
  `sum(max by (arena) (heldout_proposals{${ARENA}, status=~"${status}"}))`;

function colored(panel: ReturnType<typeof bars>, colors: Record<string, string>) {
  for (const [series, fixedColor] of Object.entries(colors))
    panel.overrideByName(series, [{ id: 'color', value: { mode: 'fixed', fixedColor } }]);
  return panel;
}

const verdictsOverTime = colored(
  bars('Verdicts', 'Trials that ended in a receipt, without built-in baselines.', {
    '{{verdict}}': `sum by (verdict) (increase(heldout_verdicts_total{${ARENA}}[$__interval]))`,
  }),
  COLORS,
);

const audits = (part: string, title: string, description: string) =>
  colored(
    bars(title, description, {
      '{{outcome}}': `sum by (outcome) (increase(heldout_audits_total{${ARENA}, part="${part}"}[$__interval]))`,
    }),
    AUDIT_COLORS,
  );

export const promotions = dashboard({
  uid: 'heldout-promotions',
  title: 'Heldout: promotions and refusals',
  from: 'now-24h',
  rows: {
    'At a glance': [
      figure(
        'Promoted',
        'Challengers crowned in the time range. A check that passed counts once it is promoted.',
        inRange(`heldout_promotions_total{${ARENA}}`),
        COLORS.promoted,
      ),
      figure('Refused', 'In the time range.', verdicts('refused'), COLORS.refused),
      figure('Inconclusive', 'In the time range.', verdicts('inconclusive'), COLORS.inconclusive),
      figure(
        'Abandoned',
        'Trials in the time range that ended with no verdict, as when the champion changed.',
        inRange(`heldout_abandonments_total{${ARENA}}`),
      ),
      figure('Awaiting a verdict', 'Proposals that are queued or running now.', proposals('queued|running')),
      figure('Failed', 'Proposals that wait for "heldout proposals retry".', proposals('failed')),
    ],
    Verdicts: [
      verdictsOverTime,
      bars('Why challengers were not promoted', 'The reason on each receipt.', {
        '{{reason}}': `sum by (reason) (increase(heldout_verdicts_total{${ARENA}, verdict!~"promoted|passed|frontier"}[$__interval]))`,
      }),
      lines('Refusal rate', "The share of the last hour's verdicts that were refusals.", 'percentunit', {
        '{{arena}}': `arena:heldout_refusals:ratio_rate1h{${ARENA}}`,
      }).max(1),
    ],
    Audits: [
      audits('computed', 'Computed checks', 'Audits, by the outcome of their computed part.'),
      audits('model', "The model's opinion", 'It is absent without a model, and for all but promotions.'),
      bars('Dissents', 'They undo nothing. "heldout receipts --dissent" lists them.', {
        '{{arena}} {{part}}': `sum by (arena, part) (increase(heldout_audits_total{${ARENA}, outcome="dissent"}[$__interval]))`,
      }),
    ],
    'Private sets': [
      lines(
        'Budget left',
        'The share of alpha that later trials on the set may spend. New cases renew it.',
        'percentunit',
        {
          '{{arena}}': `max by (arena) (heldout_set_budget_left{${ARENA}})`,
        },
      )
        .max(1)
        .span(12),
      lines('Trials on the set', 'With those on every set that shares its cases.', 'short', {
        '{{arena}}': `max by (arena) (heldout_set_trials{${ARENA}})`,
      }).span(12),
    ],
    Arenas: [
      lines('Champion score', "The champion's primary metric, as measured in trials.", 'none', {
        '{{arena}}': `max by (arena) (heldout_champion_score{${ARENA}})`,
      }),
      lines('Alpha spent', 'The chance of a false promotion that each arena has used.', 'none', {
        '{{arena}}': `max by (arena) (heldout_alpha_spent{${ARENA}})`,
      }),
      lines(
        'Time to verdict',
        'How long an agent waits for its receipt.',
        's',
        percentiles(`heldout_time_to_verdict_seconds_bucket{${ARENA}}`),
      ),
    ],
  },
});
