// The built-in method, written as code. It draws the same rows, and so gets the same score.
export function discover(lab, params) {
  const { variables, stats } = lab;
  const rows = params.samples_per_arm;
  const seen = lab.observe(rows);

  const pairs = [];
  variables.forEach((cause, index) => {
    for (const effect of variables.slice(0, index)) {
      const r = stats.correlation(seen[cause], seen[effect]);
      pairs.push({ cause, effect, r }, { cause: effect, effect: cause, r });
    }
  });
  const byName = (a, b) => (a === b ? 0 : a < b ? -1 : 1);
  pairs.sort(
    (a, b) => Math.abs(b.r) - Math.abs(a.r) || byName(a.cause, b.cause) || byName(a.effect, b.effect),
  );

  const effects = [];
  for (const { cause, effect, r } of pairs.slice(0, params.max_experiments)) {
    const experiment = { variable: cause, prediction: { [effect]: r > 0 ? 'up' : 'down' }, rows };
    const runs = Array.from({ length: params.replications }, () => lab.intervene(experiment).effects[effect]);
    const size = stats.median(runs);
    if (Math.abs(size) > params.effect_threshold) effects.push({ cause, effect, size });
  }
  return { effects };
}
