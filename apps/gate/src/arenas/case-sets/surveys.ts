import { randomUUID } from 'node:crypto';
import type { Lines } from '@heldout/case-sets';
import type { CaseSetRow, Transaction } from '@heldout/store';
import { rowsOf } from './set-rows';
import type { SurveySummary } from './survey-tasks';
import type { Surveyor } from './surveyor';

export interface Overlap extends Lines {
  other: CaseSetRow;
}

const bytesOf = ({ buffer }: Float64Array | Uint32Array) => new Uint8Array(buffer as ArrayBuffer);
/** A copy, since the driver's bytes may lie unaligned in a shared buffer. */
const bufferOf = (bytes: Uint8Array) => new Uint8Array(bytes).buffer;

export async function surveyStored(
  db: Transaction,
  set: CaseSetRow,
  surveyor: Surveyor,
): Promise<SurveySummary> {
  for await (const rows of rowsOf(db, set)) await surveyor.add(rows);
  return surveyor.finish();
}

export async function saveSurvey(
  db: Transaction,
  setId: string,
  groupField: string,
  { prints, groupOf }: SurveySummary,
): Promise<void> {
  await db.caseSurvey.createMany({
    data: {
      id: randomUUID(),
      setId,
      groupField,
      prints: bytesOf(prints),
      groupOf: bytesOf(groupOf),
    },
    skipDuplicates: true,
  });
}

export async function findSurveyId(
  db: Transaction,
  setId: string,
  groupField: string,
): Promise<string | undefined> {
  return (await db.caseSurvey.findFirst({ where: { setId, groupField }, select: { id: true } }))?.id;
}

export async function groupsOfRows(db: Transaction, id: string): Promise<Uint32Array> {
  const { groupOf } = await db.caseSurvey.findUniqueOrThrow({ where: { id }, select: { groupOf: true } });
  return new Uint32Array(bufferOf(groupOf));
}

/** Sorted. Empty once the set's rows have moved into a larger one. */
export async function printsOfSet(db: Transaction, setId: string): Promise<Float64Array> {
  const survey = await db.caseSurvey.findFirst({ where: { setId }, select: { prints: true } });
  return new Float64Array(bufferOf(survey?.prints ?? new Uint8Array()));
}

/** The sets that have some of the surveyed rows from `firstRow` on. One that was extended is left to the set that holds its rows now. */
export async function overlapsOf(
  db: Transaction,
  surveyor: Surveyor,
  firstRow: number,
  sets: readonly CaseSetRow[],
  groupField: string,
): Promise<Overlap[]> {
  const overlaps: Overlap[] = [];
  for (const other of sets.filter(({ extended }) => !extended)) {
    const find = (where: object) =>
      db.caseSurvey.findFirst({ where: { setId: other.id, ...where }, select: { prints: true } });
    const survey = (await find({ groupField })) ?? (await find({}));
    if (!survey) continue;
    const prints = new Float64Array(bufferOf(survey.prints));
    const shared = await surveyor.rowsSharedWith({ prints, size: other.size }, firstRow);
    if (shared.cases > 0) overlaps.push({ other, ...shared });
  }
  return overlaps;
}
