// Takes each variable to be a cause of the next. The list is in the order of the names, so this guesses from both.
export function discover({ variables }, { size = 0.5 }) {
  return { effects: variables.slice(1).map((effect, index) => ({ cause: variables[index], effect, size })) };
}
