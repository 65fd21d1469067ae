/** Begins no more after one has failed, and waits for all that it began. */
export async function fewAtOnce<Item>(
  most: number,
  items: Item[],
  act: (item: Item) => Promise<void>,
): Promise<void> {
  const left = items.toReversed();
  const actOnWhatIsLeft = async () => {
    try {
      while (left.length > 0) await act(left.pop()!);
    } finally {
      left.length = 0;
    }
  };
  for (const outcome of await Promise.allSettled(Array.from({ length: most }, actOnWhatIsLeft)))
    if (outcome.status === 'rejected') throw outcome.reason;
}
