import { commentOn } from './comment';

const ID = 'a'.repeat(64);
const outcome = (body, details) => ({
  receipt: {
    id: ID,
    arena: 'support',
    audits: [],
    details,
    body: { verdict: 'refused', sides: {}, diff: { params: {}, files: {} }, ...body },
  },
});

it('gives the verdict, the gain, the receipt and the command for a pass', () => {
  const diff = { params: {}, files: { 'prompt.txt': { from: 'a', to: 'b' } } };
  const details = {
    reason: 'beat-margin',
    gain: { mean: 0.2, low: 0.01, high: 0.4 },
    cases: 80,
    alpha: 0.0045,
  };

  expect(commentOn(outcome({ verdict: 'passed', diff }, details)).split('\n')).toEqual([
    '### Heldout check of `support`: passed',
    '',
    'It beat the champion by the margin.',
    '',
    '- **Change:** `prompt.txt: changed`',
    '- **Gain:** +0.2000, interval [+0.0100, +0.4000], over 80 cases at alpha 0.0045',
    `- **Receipt:** \`${ID}\``,
    '',
    'The champion has not moved. After the merge, run:',
    '',
    '```sh',
    `heldout promote ${ID}`,
    '```',
  ]);
});

it('has no gain and no command for a hidden "no"', () => {
  const comment = commentOn(outcome());

  expect(comment).toContain("**Gain:** hidden by the arena's policy");
  expect(comment).not.toContain('heldout promote');
});

it("keeps a user's text on one line, in a code span that it cannot close", () => {
  const params = { 'a``\n\n# @team <b>': { from: 1, to: '`' } };

  expect(commentOn(outcome({ diff: { params, files: {} } }))).toContain(
    '\n- **Change:** ``` a`` # @team <b>: 1 → "`" ```\n',
  );
});

it('says how to go on with a trial that failed', () => {
  const comment = commentOn({
    id: 'p',
    arena: 'support',
    status: 'failed',
    cause: '[down](x)',
    receipt: null,
  });

  expect(comment).toMatch(/failed\n\nThere is no verdict: `\[down\]\(x\)`\n.*heldout proposals retry p/s);
});
