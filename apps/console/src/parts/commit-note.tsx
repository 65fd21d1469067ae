/** The gate has no repository, so it signs only that the proposer named this commit before the trial. */
export function CommitNote({ commit }: { commit: string | undefined }) {
  if (commit === undefined) return null;
  return (
    <p>
      From the commit <code>{commit}</code>, by its proposer's word.
    </p>
  );
}
