import { chartPage, htmlTable, type Series, svgChart } from '@heldout/cli-kit';
import { brief, escapedHtml, table } from '@heldout/wording';
import { ARMS, type Outcome } from './arms';
import { MARS, OPPOSITIONS, POSITIONS } from './mars';
import type { OrbitFit } from './orbit-models';

export interface KeplerReport {
  attempts: number;
  orbitModels: OrbitFit[];
  reasoners: { reasoner: string; tests: Outcome[] }[];
}

type Rows = [head: string[], rows: string[][]];

const OF_MODELS =
  "Five models of Mars's longitude, fitted to Tycho's twelve oppositions. Misses are in minutes of arc.";
const ofArms = (attempts: number) =>
  `Median errors on held-out rows, over ${attempts} attempts an arm. The gap is the blind error over the labelled one, with its 95% interval.`;

const modelRows = ({ orbitModels }: KeplerReport): Rows => [
  ['model', 'constants', 'largest residual', 'left out in turn'],
  orbitModels.map(({ name, constants, largest, leftOut }) => [
    name,
    String(constants.length),
    largest.toFixed(1),
    leftOut.toFixed(1),
  ]),
];

const armRows = ({ reasoners }: KeplerReport): Rows => [
  ['reasoner', 'test', 'labelled', 'blind', 'gap', 'invented planets', 'altered Mars'],
  reasoners.flatMap(({ reasoner, tests }) =>
    tests.map(({ test, unit, medians, gap, passes }) => [
      reasoner,
      `${test} (${unit})`,
      brief(medians.labelled),
      brief(medians.blind),
      `${brief(gap.ratio)} (${brief(gap.low)} to ${brief(gap.high)}): ${gap.isShown ? 'a gap' : 'none shown'}`,
      ...(['invented', 'altered'] as const).map(
        (arm) => `${brief(medians[arm])}: ${passes[arm] ? 'passes' : 'fails'}`,
      ),
    ]),
  ),
];

const faultsIn = ({ reasoners }: KeplerReport) =>
  reasoners.flatMap(({ reasoner, tests }) => {
    const all = tests.flatMap(({ attempts }) => Object.values(attempts).flat());
    const faults = all.flatMap(({ fault }) => fault ?? []);
    return faults.length === 0
      ? []
      : `${reasoner}: ${faults.length} of its ${all.length} formulas could not be used, and count as knowing nothing. The first: ${faults[0]!}.`;
  });

export const describeKepler = (report: KeplerReport): string =>
  [
    OF_MODELS,
    table(...modelRows(report)),
    '',
    ofArms(report.attempts),
    table(...armRows(report)),
    ...faultsIn(report),
  ].join('\n');

export function keplerPage(report: KeplerReport): string {
  const outcomes = report.reasoners.flatMap(({ reasoner, tests }) =>
    tests.map((outcome) => ({ reasoner, ...outcome })),
  );
  return chartPage('The Kepler test', [
    `<h2>Recall or discovery</h2><p>${ofArms(report.attempts)}</p>`,
    htmlTable(...armRows(report)),
    ...faultsIn(report).map((line) => `<p>${escapedHtml(line)}</p>`),
    ...outcomes.map(({ reasoner, test, unit, attempts }) =>
      svgChart({
        title: `${test}: ${reasoner}`,
        x: 'attempt',
        y: `error in ${unit}, as a power of ten`,
        series: ARMS.map((arm, order) => ({
          name: arm,
          as: 'dots',
          points: attempts[arm].map(({ error }, attempt) => [attempt + 0.85 + order / 10, Math.log10(error)]),
        })),
      }),
    ),
    `<h2>The orbit</h2><p>${OF_MODELS}</p>`,
    htmlTable(...modelRows(report)),
    svgChart({
      title: 'Mars, with the Sun at the origin',
      x: 'AU',
      y: 'AU',
      isSquare: true,
      series: orbitSeries(),
    }),
    svgChart({
      title: 'Residuals of the four closer models',
      x: 'longitude, in degrees',
      y: 'minutes of arc',
      series: report.orbitModels.slice(1).map(({ name, residuals }) => ({
        name,
        as: 'line',
        points: residuals
          .map((residual, row) => [OPPOSITIONS.degrees[row]!, residual] as const)
          .sort((a, b) => a[0] - b[0]),
      })),
    }),
    '<h2>The first attempt of each arm</h2>',
    htmlTable(
      ['reasoner', 'test', 'arm', 'formula'],
      outcomes.flatMap(({ reasoner, test, attempts }) =>
        ARMS.map((arm) => [reasoner, test, arm, attempts[arm][0]!.formula]),
      ),
    ),
    "<p>The sightings are Tycho Brahe's. The oppositions are as Kepler reduced them in <cite>Astronomia Nova</cite> (1609), and the positions are from Sky &amp; Telescope's exercise “The Orbit of Mars”.</p>",
  ]);
}

function orbitSeries(): Series[] {
  const radians = (degrees: number) => (degrees * Math.PI) / 180;
  const at = (
    degrees: number,
    distance = MARS.distance / (1 + MARS.eccentricity * Math.cos(radians(degrees - MARS.perihelion))),
  ) => [distance * Math.cos(radians(degrees)), distance * Math.sin(radians(degrees))] as const;
  return [
    { name: 'the ellipse', as: 'line', points: Array.from({ length: 181 }, (_, step) => at(2 * step)) },
    { name: 'the Sun', as: 'dots', points: [[0, 0]] },
    {
      name: 'five positions',
      as: 'dots',
      points: POSITIONS.degrees.map((degrees, row) => at(degrees, POSITIONS.distances[row])),
    },
    {
      name: 'directions of the oppositions',
      as: 'dots',
      points: OPPOSITIONS.degrees.map((degrees) => at(degrees)),
    },
  ];
}
