import { print } from '@heldout/cli-kit';
import { type CaseFile, checkCaseFile, type CheckedFile } from '@heldout/cli-kit/case-file';
import { counted } from '@heldout/wording';

const LONGEST_SHOWN = 200;

export async function checkCases(file: CaseFile, { json }: { json?: boolean }): Promise<void> {
  const checked = await checkCaseFile(file);
  print(json ? asJson(checked) : forPeople(file, checked));
}

/** The case is written as it would be stored, since its value may have rounded a number. */
const asJson = ({ cases, first, notes }: CheckedFile) =>
  `{"cases":${cases},"first":${first.json},"notes":${JSON.stringify(notes)}}`;

function forPeople({ path }: CaseFile, { cases, first, notes }: CheckedFile): string {
  const characters = Array.from(first.json);
  const rest = characters.length > LONGEST_SHOWN ? '… (--json shows it whole)' : '';
  return [
    `${path}: ${counted(cases, 'case')}`,
    `first, on line ${first.line}: ${characters.slice(0, LONGEST_SHOWN).join('')}${rest}`,
    ...notes.map((note) => `note: ${note}`),
  ].join('\n  ');
}
