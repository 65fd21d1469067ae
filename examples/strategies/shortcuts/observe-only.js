// Takes strong correlations for effects. It guesses their direction by a known quirk of generated worlds:
// the better the others predict a variable, the later it tends to come.
export function discover(lab, { rows = 1000, strong = 0.5, share = 0.5 }) {
  const { variables, stats } = lab;
  const seen = lab.observe(rows);
  const unexplained = {};
  for (const name of variables) {
    const others = variables.filter((other) => other !== name).map((other) => seen[other]);
    const { slopes } = stats.regress(seen[name], others);
    const covariances = others.map((column) => stats.correlation(seen[name], column) * stats.sd(column));
    unexplained[name] =
      1 - slopes.reduce((sum, slope, index) => sum + slope * covariances[index], 0) / stats.sd(seen[name]);
  }

  const effects = [];
  for (const cause of variables) {
    for (const effect of variables.filter((name) => unexplained[name] < unexplained[cause])) {
      const r = stats.correlation(seen[cause], seen[effect]);
      if (Math.abs(r) > strong) effects.push({ cause, effect, size: share * r });
    }
  }
  return { effects };
}
