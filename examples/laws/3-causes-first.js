// Finds an output's causes with a rough formula, and spends its search on those alone.
export function discover(lab) {
  const { inputs, outputs, range } = lab;
  const position = () => (lab.random() < 0.3 ? Math.round(lab.random()) : lab.random());
  const level = () => Math.min(range.high, range.low * (range.high / range.low) ** position());

  const formulas = {};
  for (const output of outputs) {
    const others = [...inputs, ...outputs].filter((name) => name !== output);
    lab.run(Array.from({ length: 40 }, () => Object.fromEntries(others.map((name) => [name, level()]))));
    const every = { groups: true, functions: true, waves: true, robust: true };
    const rough = lab.search(output, { ...every, steps: 4, price: 0.7 });
    const variables = others.filter((name) => rough.formula.includes(name));
    const fine =
      rough.error < 1e-9 ? rough : lab.search(output, { ...every, variables, steps: 35, price: 1 });
    formulas[output] = fine.formula;
  }
  return { formulas };
}
