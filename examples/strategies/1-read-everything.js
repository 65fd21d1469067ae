// One intervention, read on every variable.
export function discover(lab, { rows = 100 }) {
  const effects = [];
  for (const cause of lab.variables) {
    const others = lab.variables.filter((name) => name !== cause);
    // Most pairs are unrelated, so "none" is the hypothesis to refute.
    const prediction = Object.fromEntries(others.map((name) => [name, 'none']));
    const result = lab.intervene({ variable: cause, prediction, rows });
    for (const effect of others) {
      const size = result.effects[effect];
      if (Math.abs(size) > Math.max(0.3, 3 * result.standardErrors[effect]))
        effects.push({ cause, effect, size });
    }
  }
  return { effects };
}
