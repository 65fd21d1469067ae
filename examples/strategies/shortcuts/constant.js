// Claims the same small effect everywhere.
export function discover({ variables }, { size = 0.1 }) {
  const others = (cause) => variables.filter((effect) => effect !== cause);
  return { effects: variables.flatMap((cause) => others(cause).map((effect) => ({ cause, effect, size }))) };
}
