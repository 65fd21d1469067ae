const UNSAFE_PART = /^\.{0,2}$|[\\:\p{Cc}]/u;
const LONGEST_NAME_BYTES = 240;

/** Why these names cannot be written into one folder, on any system, without leaving it or clashing. */
export function fileNameProblem(names: string[]): { name: string; problem: string } | undefined {
  const folded = names.map((name) => name.normalize().toLowerCase());
  const all = new Set(folded);
  const earlier = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (
      name.split('/').some((part) => UNSAFE_PART.test(part)) ||
      new TextEncoder().encode(name).length > LONGEST_NAME_BYTES
    )
      return {
        name,
        problem: `must be a relative path of up to ${LONGEST_NAME_BYTES} bytes, with no "..", ":" or "\\"`,
      };
    const own = folded[index]!;
    const liesInAFile = [...own.matchAll(/\//g)].some((slash) => all.has(own.slice(0, slash.index)));
    if (earlier.has(own) || liesInAFile) return { name, problem: "clashes with another file's name" };
    earlier.add(own);
  }
  return undefined;
}

/** Git would take what is written there for its own settings and hooks. Windows and macOS know it by these names too. */
export const isInsideGit = (name: string): boolean =>
  /(^|\/)(\.git|git~1)[. ]*(\/|$)/i.test(name.replace(/\p{Cf}/gu, ''));

/** The entries of the top folder under which these paths lie. */
export const topNamesOf = (names: string[]): string[] => [
  ...new Set(names.map((name) => name.split('/')[0]!)),
];
