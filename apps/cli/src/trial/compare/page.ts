import { pageStart } from '@heldout/cli-kit';
import type { CaseOutcomes } from '@heldout/contracts';
import { CASE_RESULTS } from '@heldout/summaries';
import { count, escapedHtml as escaped, figure } from '@heldout/wording';
import { type CaseList, type ListedCase, MOST_LISTED } from './case-lists';
import { PAGE_STYLE } from './page-style';
import type { Candidate, Report } from './report';
import { facts, headline, HEADINGS, smallPrint } from './sentences';

const MOST_SLICES = 200;
const LONGEST_TEXT = 5000;
const MARKS = { won: '✓', lost: '✕', tied: '•' };

/** One file with no script, so that it can be mailed or kept as a build's artifact. Its filters are style rules. */
export function* asPage(report: Report, lists: CaseList[]): Iterable<string> {
  const style = PAGE_STYLE + filterRules(Math.max(...lists.map((list) => slicesOf(list).length)));
  yield `${pageStart(`Heldout: ${HEADINGS[report.verdict]}`, style)}
<main>
<h1>Comparison</h1>
`;
  const candidates = report.candidates ?? [report];
  for (const [index, candidate] of candidates.entries())
    yield summary(candidate, report, candidates.length > 1 ? index : undefined);
  yield `<p class="quiet">${[...report.notes.map(escaped), ...smallPrint(report, escaped)].join(' ')}</p>\n`;
  for (const [index, candidate] of candidates.entries())
    yield* section(candidate, report, lists[index]!, index);
  yield '</main>\n</body>\n</html>\n';
}

function summary(candidate: Candidate, report: Report, linkedSection: number | undefined): string {
  const figures = facts(candidate, report, escaped).filter(([label]) => label !== 'Won' && label !== 'Lost');
  return `<h2>${HEADINGS[candidate.verdict]}: ${headline(candidate, report, escaped)}</h2>
${definitions(figures)}
${linkedSection === undefined ? '' : `<p><a href="#cases-${linkedSection}">Its cases</a></p>`}
`;
}

const slicesOf = ({ countsBySlice }: CaseList) =>
  countsBySlice.size > MOST_SLICES ? [] : [...countsBySlice.keys()].sort();

function filterRules(slices: number): string {
  const byResult = CASE_RESULTS.map((word) => `section:has(input[value="${word}"]:checked) li:not(.${word})`);
  const bySlice = Array.from(
    { length: slices },
    (_, index) => `section:has(option[value="${index}"]:checked) [data-slice]:not([data-slice="${index}"])`,
  );
  const sums = 'section:has(option[value=""]:checked) span[data-slice]:not([data-slice=""])';
  return `${[...byResult, ...bySlice, sums].join(',\n')} { display: none; }`;
}

function* section(candidate: Candidate, report: Report, list: CaseList, index: number): Iterable<string> {
  const slices = slicesOf(list);
  const isCut = CASE_RESULTS.some((word) => list.counts[word] > MOST_LISTED);
  yield `<section id="cases-${index}">
<h2>Case by case: ${escaped(candidate.name)}</h2>
${report.group === null ? '' : '<p class="quiet">These are the single cases. The verdict counts each group of them as one.</p>'}
${filters(list, slices, index)}
${isCut ? `<p class="quiet">Of each result, the ${count(MOST_LISTED)} largest changes are listed.</p>` : ''}
<ul>
`;
  for (const each of list.cases)
    yield item(each, [report.base, candidate.name], slices.indexOf(each.slice ?? ''));
  yield '</ul>\n</section>\n';
}

function filters({ counts, countsBySlice }: CaseList, slices: string[], index: number): string {
  const sums = (read: (within: CaseOutcomes) => number) =>
    [['', counts] as const, ...slices.map((slice, at) => [at, countsBySlice.get(slice)!] as const)]
      .map(([at, within]) => `<span data-slice="${at}">${count(read(within))}</span>`)
      .join('');
  const chip = (word: string, sum: string) =>
    `<label class="chip"><input type="radio" name="result-${index}" value="${word}"${word === 'all' ? ' checked' : ''}> ${word} ${sum}</label>`;
  const options = slices.map((slice, at) => `<option value="${at}">${escaped(slice)}</option>`);
  return `<p class="filters">
${chip(
  'all',
  sums(({ won, lost, tied }) => won + lost + tied),
)}
${CASE_RESULTS.map((word) =>
  chip(
    word,
    sums((within) => within[word]),
  ),
).join('\n')}
${slices.length > 0 ? `<label>Slice <select><option value="">every slice</option>${options.join('')}</select></label>` : ''}
</p>`;
}

function item(listed: ListedCase, names: [string, string], sliceAt: number): string {
  const { name, result, slice, common, outputs } = listed;
  const sides = [listed.base, listed.new].map(
    (score, side) =>
      `<div><p><bdi>${escaped(names[side]!)}</bdi>: <b>${score === null ? 'no score' : figure(score)}</b></p>${texts(outputs[side]!)}</div>`,
  );
  return `<li class="${result}" data-slice="${sliceAt}"><p><span class="badge">${MARKS[result]} ${result}</span> <b>${escaped(name)}</b> <span class="quiet">${escaped(slice ?? '')}</span></p>${texts(common)}<div class="sides">${sides.join('')}</div></li>\n`;
}

function texts(fields: [string, string][]): string {
  const cut = (text: string) =>
    text.length > LONGEST_TEXT
      ? `${text.slice(0, LONGEST_TEXT)}… (${count(text.length)} characters in all)`
      : text;
  return definitions(fields.map(([name, text]) => [escaped(name), escaped(cut(text))]));
}

const definitions = (markup: [string, string][]) =>
  markup.length === 0
    ? ''
    : `<dl>${markup.map(([term, text]) => `<dt>${term}</dt><dd>${text}</dd>`).join('')}</dl>`;
