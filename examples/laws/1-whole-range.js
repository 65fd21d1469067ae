// Uses the whole range, and half the time its ends, where a law differs most from a curve.
export function discover(lab) {
  const { inputs, outputs, range } = lab;
  const position = () => (lab.random() < 0.5 ? Math.round(lab.random()) : lab.random());
  const level = () => Math.min(range.high, range.low * (range.high / range.low) ** position());
  lab.run(Array.from({ length: 40 }, () => Object.fromEntries(inputs.map((name) => [name, level()]))));

  return { formulas: Object.fromEntries(outputs.map((output) => [output, lab.search(output).formula])) };
}
