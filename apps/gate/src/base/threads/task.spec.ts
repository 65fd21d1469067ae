import { GateError } from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import { pack } from './parcel';
import { answerer, outputOf } from './task';

const double = (value) => 2 * value;
const matches = (text) => /^(a+)+$/.test(text);
const refuse = () => {
  throw new GateError('INVALID_FIELD', 'It is wrong.', { field: 'files', line: 3 });
};
const crash = () => {
  throw new TypeError('a bug');
};

const answer = answerer([double, matches, refuse, crash], new DomainRegistry([]));
const call = async (name, input?, timeoutMs?) =>
  outputOf(structuredClone(await answer({ name, input: await pack(input), timeoutMs })));

describe('a task', () => {
  it('gives its output', async () => {
    expect(await call('double', 21)).toBe(42);
  });

  it('keeps the code and the context of a refusal through being copied', async () => {
    await expect(call('refuse')).rejects.toThrow(GateError);
    await expect(call('refuse')).rejects.toThrow(
      expect.objectContaining({ code: 'INVALID_FIELD', context: { field: 'files', line: 3 } }),
    );
  });

  it('does not pass a bug off as a refusal', async () => {
    await expect(call('crash', undefined, 60_000)).rejects.toThrow(TypeError);
    await expect(call('unlisted')).rejects.toThrow('no task "unlisted"');
  });

  it('is refused if it would never end', async () => {
    await expect(call('matches', `${'a'.repeat(100)}!`, 20)).rejects.toThrow(
      expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
    );
  });
});
