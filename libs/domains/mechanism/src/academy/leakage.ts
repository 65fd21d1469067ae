const LONGEST_TEXT = 2000;

const TELLING_KEY =
  /solution|solve|answer|hint|walkthrough|trajectory|(^|[^a-z])(plan|action|move|path|route|step|policy)s?($|[^a-z])/;
const WAY = '(north|east|south|west|up|down|left|right)';
const TELLING_PHRASE = new RegExp(
  `\\b(solution|answer|hint|walkthrough|step \\d+|(optimal|shortest) (plan|path|route)|(go|move|walk|push( \\w+)?)[ -]${WAY}|${WAY}(\\W+(then )?${WAY}){2}|(toggle|flip|press) (the )?(s[12]|switch))\\b`,
  'i',
);

/** How a proposal seems to tell the way to the goal, if it does. It may be any JSON. */
export function leakIn(proposal: unknown): string | undefined {
  const values = [proposal];
  for (const value of values) {
    if (typeof value === 'string') {
      if (value.length > LONGEST_TEXT) return `a text has more than ${LONGEST_TEXT} characters`;
      const phrase = TELLING_PHRASE.exec(value)?.[0];
      if (phrase) return `the words ${JSON.stringify(phrase)} look like a solution`;
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, member] of Object.entries(value)) {
        if (TELLING_KEY.test(key.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase()))
          return `the key ${JSON.stringify(key.slice(0, 40))} looks like a solution`;
        values.push(member);
      }
    }
  }
  return undefined;
}
