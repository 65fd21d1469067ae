import { UsageError } from '@heldout/platform';
import {
  isRow,
  listOf,
  type ResultFormat,
  type Results,
  type Row,
  rowOf,
  SHOWN,
  statedAbsence,
  textOf,
} from '../result-table';
import { jsonInZip } from './zip';

const GRADES = new Map([
  ['C', 1],
  ['P', 0.5],
  ['I', 0],
  ['N', 0],
]);
const ZIP_START = Buffer.from('PK\x03\x04');
const HEADERS = ['header.json', '_journal/start.json'];
const SUMMARIES = 'summaries.json';

/** Inspect's logs, as `.json` or `.eval`. Epochs are repeats. */
export const inspect: ResultFormat = {
  name: 'Inspect',
  async read(file) {
    const { bytes } = file;
    const isArchive = bytes.subarray(0, 4).equals(ZIP_START) && HEADERS.some((name) => bytes.includes(name));
    const log = isArchive ? await logInArchive(bytes) : file.document();
    return isRow(log?.['eval']) && (isArchive || 'plan' in log || 'samples' in log)
      ? resultsOf(log)
      : undefined;
  },
};

/** A run that was cut short has no summaries yet, and only the start of its header. */
async function logInArchive(bytes: Buffer): Promise<Row> {
  const parts = await jsonInZip(bytes, (name) => name === SUMMARIES || HEADERS.includes(name));
  const samples = parts.get(SUMMARIES) ?? [
    ...(await jsonInZip(bytes, (name) => name.startsWith('samples/'))).values(),
  ];
  return { status: 'started', ...rowOf(HEADERS.map((name) => parts.get(name)).find(isRow)), samples };
}

function resultsOf(log: Row): Results {
  const samples = listOf(log['samples']).map(rowOf);
  const scores = samples.map((sample) => scoresOf(rowOf(sample['scores'])));
  const metrics = [...new Set(scores.flatMap(Object.keys))];
  if (metrics.length === 0)
    throw new UsageError('No sample in this Inspect log has a score. Run "inspect score" on it.');
  const rows = samples.map(({ id, epoch, metadata, error, ...sample }, index) => ({
    ...scores[index],
    id,
    epoch,
    metadata,
    [SHOWN]: { input: sample['input'], target: sample['target'], output: outputOf(sample), error },
    absence: error ? 'errored' : undefined,
  }));

  const status = textOf(log['status']) || 'success';
  const seen = new Set(samples.map(({ id }) => id));
  const planned = status === 'success' ? [] : listOf(rowOf(rowOf(log['eval'])['dataset'])['sample_ids']);
  return {
    rows: [...rows, ...planned.filter((id) => !seen.has(id)).map((id) => ({ id, absence: 'errored' }))],
    id: 'id',
    metrics,
    absenceOf: statedAbsence,
    notes: status === 'success' ? [] : [`The run did not finish: its status is ${status}.`],
  };
}

/** An archive's summaries have no output, but their scores may have the answer. */
function outputOf({ output, scores }: Row): unknown {
  const { completion, choices } = rowOf(output);
  const said = completion ?? rowOf(rowOf(listOf(choices)[0])['message'])['content'];
  return said ?? Object.values(rowOf(scores)).map((score) => rowOf(score)['answer'])[0];
}

/** A scorer that gives a map has one metric for each of its keys. */
function scoresOf(scorers: Row): Row {
  const graded = (value: unknown) => GRADES.get(textOf(value)) ?? value;
  return Object.fromEntries(
    Object.entries(scorers).flatMap(([scorer, score]) => {
      const { value } = rowOf(score);
      return isRow(value)
        ? Object.entries(value).map(([key, each]): [string, unknown] => [`${scorer}.${key}`, graded(each)])
        : [[scorer, graded(value)]];
    }),
  );
}
