export const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** Someone's text in Markdown. Unlike a backslash, this also keeps GitHub from making a link or a mention of it. */
export function codeSpan(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const gap = longestRun > 0 || text === '' ? ' ' : '';
  return fence + gap + oneLine(text) + gap + fence;
}

export const escapedHtml = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
