// Short arms in turns, low-high then high-low, so that drift cancels.
export function discover(lab, { rounds = 8, rows = 20 }) {
  const { mean, sd } = lab.stats;
  const effects = [];
  for (const cause of lab.variables) {
    const others = lab.variables.filter((name) => name !== cause);
    const prediction = Object.fromEntries(others.map((name) => [name, 'none']));
    const results = Array.from({ length: rounds }, (_, round) =>
      lab.intervene({ variable: cause, prediction, rows, highFirst: round % 2 === 1 }),
    );
    for (const effect of others) {
      const slopes = results.map((result) => result.effects[effect]);
      const size = mean(slopes);
      const error = sd(slopes) / Math.sqrt(rounds);
      if (Math.abs(size) > Math.max(0.2, 3 * error)) effects.push({ cause, effect, size });
    }
  }
  return { effects };
}
