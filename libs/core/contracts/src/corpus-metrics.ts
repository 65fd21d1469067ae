/** Names of figures that are computed over a whole set at once. A plain `f1` may also be one answer's overlap with its reference. */
const CORPUS_METRIC = /(^|[^a-z])(f1|auc|auroc|auprc|rocauc|mcc|corpus)(score)?($|[^a-z0-9])/i;

export const mayBeCorpusMetric = (name: string): boolean => CORPUS_METRIC.test(name);

export const WHY_NO_CORPUS_METRIC =
  'F1 and AUC over a whole set are not means over cases, so no trial can test them. Score each case instead. ' +
  'In place of F1, give "correct" with config.balanceField, which weighs each class equally. ' +
  'In place of AUC, give the loss or the Brier score of each case';
