// Studies each output with every other variable held, so that no output can pass for the cause of another.
export function discover(lab) {
  const { inputs, outputs, range } = lab;
  const position = () => (lab.random() < 0.3 ? Math.round(lab.random()) : lab.random());
  const level = () => Math.min(range.high, range.low * (range.high / range.low) ** position());

  const formulas = {};
  for (const output of outputs) {
    const others = [...inputs, ...outputs].filter((name) => name !== output);
    lab.run(Array.from({ length: 30 }, () => Object.fromEntries(others.map((name) => [name, level()]))));
    formulas[output] = lab.search(output, { price: 1 }).formula;
  }
  return { formulas };
}
