const REWORDINGS: [RegExp, string][] = [
  [/^Too small: expected (?:number|int) to be >=(\S+)\.$/, 'This must be at least $1.'],
  [/^Too big: expected int to be <=9007199254740991\.$/, 'This is too large.'],
  [/^Too big: expected (?:number|int) to be <=(\S+)\.$/, 'This must be at most $1.'],
  [/^Invalid input: expected int, received \w+\.$/, 'This must be a whole number.'],
  [/^Invalid input: expected number, received \w+\.$/, 'This must be a number.'],
];

/** The gate's validator speaks of JSON types, which someone at a form never sees. */
export const complaintInWords = (detail: string): string =>
  REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), detail);
