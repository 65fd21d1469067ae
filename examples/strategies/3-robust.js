// Interleaved arms, with estimates that a wild reading or a spoilt batch cannot move far.
export function discover(lab, { rounds = 8, rows = 20 }) {
  const effects = [];
  for (const cause of lab.variables) {
    const others = lab.variables.filter((name) => name !== cause);
    const prediction = Object.fromEntries(others.map((name) => [name, 'none']));
    const results = Array.from({ length: rounds }, (_, round) =>
      lab.intervene({ variable: cause, prediction, rows, highFirst: round % 2 === 1 }),
    );
    for (const effect of others) {
      const slopes = results.map(
        ({ low, high }) => (lab.stats.trimmedMean(high[effect]) - lab.stats.trimmedMean(low[effect])) / 2,
      );
      const size = lab.stats.trimmedMean(slopes, 0.25);
      const error = lab.stats.mad(slopes) / Math.sqrt(rounds);
      if (Math.abs(size) > Math.max(0.18, 2.5 * error)) effects.push({ cause, effect, size });
    }
  }
  return { effects };
}
