import {
  caseSeedText,
  type Evidence,
  type EvidenceCase,
  type Judged,
  type Metric,
  placeOf,
  type RegistrationBody,
  repeatsIn,
  type SideResult,
} from '@heldout/contracts';
import { hashText } from '../hashing';
import { check } from './fault';

/** That each pair stood in the order which the trial's seed gives, and that the scores are the judge's word. */
export function checkJudged({ config, metrics }: RegistrationBody, seed: string, evidence: Evidence): void {
  const repeats = repeatsIn(config);
  const placeAt = (row: number) =>
    placeOf(hashText(caseSeedText(seed, 'trial', Math.floor(row / repeats))), row % repeats);
  let firstRow = 0;
  for (const each of evidence) {
    const end = firstRow + (each.rows ?? 1);
    const isInPlace = ({ row, place }: Judged) => row >= firstRow && row < end && place === placeAt(row);
    for (const result of Object.values(each.sides)) {
      const { judged = [] } = result;
      check(
        judged.every(isInPlace),
        'VERDICT_MISMATCH',
        `case ${each.case} was not judged in the order that its seed gives`,
      );
      check(
        agrees(result, each, metrics[0]!),
        'VERDICT_MISMATCH',
        `case ${each.case} is not scored as its judge said`,
      );
    }
    firstRow = end;
  }
}

/** A row that never came before the judge has a failure's score, which this cannot check. */
function agrees(
  { judged = [], metrics }: SideResult,
  { rows = 1 }: EvidenceCase,
  { name, direction, min, max }: Metric,
): boolean {
  if (judged.length < rows) return true;
  const won =
    judged.reduce((sum, { winner, place }) => sum + (winner === null ? 0.5 : Number(winner === place)), 0) /
    rows;
  const share = (metrics[name]! - min) / (max - min);
  return Math.abs(won - (direction === 'max' ? share : 1 - share)) < 1e-9;
}
