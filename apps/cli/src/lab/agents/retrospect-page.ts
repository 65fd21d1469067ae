import type { Retrospect, Scored } from '@heldout/agents';
import { chartPage, htmlTable, type Series, svgChart } from '@heldout/cli-kit';
import { count, counted, decimal, escapedHtml, shortId, signed } from '@heldout/wording';

export function describeRetrospect({ champions, kept, cases, metric }: Retrospect): string {
  const first = champions[0]!;
  const last = champions.at(-1)!;
  const naive = kept.at(-1);
  const ofNaive = naive
    ? ` "Keep if higher" would have believed ${decimal(naive.believed)}, and got ${decimal(naive.score)}.`
    : '';
  return `On ${counted(cases, 'fresh case')}, the champion's ${metric} went from ${decimal(first.score)} to ${decimal(last.score)}.${ofNaive}`;
}

export function retrospectPage(arena: string, report: Retrospect): string {
  const { metric, trials, naiveCases, champions, kept } = report;
  const steps = <Each extends Scored>(name: string, line: Each[], read: (each: Each) => number): Series => ({
    name,
    as: 'line',
    points: line.flatMap((each, index) =>
      [each.trial, line[index + 1]?.trial ?? trials].map((trial) => [trial, read(each)] as const),
    ),
  });
  const series = [
    steps('the champion', champions, ({ score }) => score),
    steps('"keep if higher" believed', kept, ({ believed }) => believed),
    steps('"keep if higher" got', kept, ({ score }) => score),
  ];
  return chartPage('Evolution, on fresh cases', [
    `<p>${escapedHtml(`The arena "${arena}" has had ${count(trials)} trials. ${describeRetrospect(report)}`)}</p>`,
    svgChart({ title: `The ${metric} of what is held`, x: 'trials', y: metric, series }),
    `<p>“Keep if higher” is given the same challengers. It scores each on the first ${naiveCases} cases of its trial, and keeps the best score so far. The challengers were bred from the gate's champions, which can only help it.</p>`,
    htmlTable(
      ['Promoted in trial', 'Strategy', 'On fresh cases', 'Gain over the one before, ± its standard error'],
      champions.map(({ trial, strategy, score, gain }) => [
        trial === 0 ? 'the first champion' : String(trial),
        shortId(strategy),
        decimal(score),
        gain ? `${signed(gain.mean)} ± ${decimal(gain.standardError ?? 0)}` : '',
      ]),
    ),
  ]);
}
