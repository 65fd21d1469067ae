import { listOf, type ResultFormat, type Row, SHOWN, statedAbsence, textOf } from '../result-table';

const isOwn = (row: Row) => 'doc_id' in row && 'filtered_resps' in row;
/** Older files do not list their metrics. */
const NOT_METRICS = /^(doc_id|doc|target|arguments|resps|filtered_resps|filter|\w+_hash)$/;

/** What lm-evaluation-harness writes under `--log_samples`. */
export const lmEval: ResultFormat = {
  name: 'lm-evaluation-harness',
  inFolder: /^samples_.*\.jsonl$/,
  async read(file) {
    const { rows: samples } = await file.table();
    if (!samples.every(isOwn)) return undefined;
    const hasFilters = new Set(samples.map(({ filter }) => filter)).size > 1;
    const metrics = new Set<string>();
    // A document is written once for each filter. Those are no repeats, so each filter's scores get names of their own.
    const documents = new Map<string, Row>();
    const copies = new Map<string, number>();
    for (const sample of samples) {
      const { doc_id: position, doc_hash: hash, doc, filter } = sample;
      const written = JSON.stringify([position, hash, filter]);
      copies.set(written, (copies.get(written) ?? 0) + 1);
      const key = JSON.stringify([position, hash, copies.get(written)]);
      const row = documents.get(key) ?? {
        doc_id: position,
        document: hash ?? JSON.stringify(doc),
        label: `doc ${String(position)}`,
        doc,
        [SHOWN]: { doc, target: sample['target'], output: sample['filtered_resps'] },
      };
      documents.set(key, row);
      for (const name of metricsOf(sample)) {
        const metric = hasFilters ? `${name},${textOf(filter)}` : name;
        metrics.add(metric);
        row[metric] = sample[name];
      }
    }
    return {
      rows: [...documents.values()],
      id: 'document',
      label: 'label',
      metrics: [...metrics],
      absenceOf: statedAbsence,
      notes: [],
    };
  },
};

/** A corpus metric such as BLEU has no score for one document. */
function metricsOf(sample: Row): string[] {
  const names =
    'metrics' in sample
      ? listOf(sample['metrics']).map(textOf)
      : Object.keys(sample).filter((name) => !NOT_METRICS.test(name));
  return names.filter((name) => ['number', 'boolean'].includes(typeof sample[name]));
}
