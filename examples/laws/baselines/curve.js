// Fits a curve of `params.degree` in each other variable, with no search: 0 is a constant, and 1 a straight line.
export function discover(lab, { degree = 1 }) {
  const { inputs, outputs, range } = lab;
  const level = () => range.low + (range.high - range.low) * lab.random();
  lab.run(Array.from({ length: 60 }, () => Object.fromEntries(inputs.map((name) => [name, level()]))));

  const formulas = {};
  for (const output of outputs) {
    const terms = inputs.flatMap((name) =>
      Array.from({ length: degree }, (_, power) => `*${name}^${power + 1}`),
    );
    const parts = ['', ...terms].map((term, index) => `c${index}${term}`);
    formulas[output] = parts.map((_, index) => `c${index} ~ 0; `).join('') + parts.join(' + ');
  }
  return { formulas };
}
