import { hash } from 'node:crypto';
import { diffStrategies, identify } from './strategy';
import { fileOf, ScriptedLedger } from './testing/scripted-ledger';
import { verifyExport } from './verify/verify-export';

const model = { hash: 'a'.repeat(64), bytes: 7 };
const withModel = (blob) => ({ params: {}, files: {}, blobs: { 'model.bin': blob } });

describe("a strategy's id", () => {
  it('is the hash of its knobs and texts alone, if it has no blobs', () => {
    const strategy = { params: { n: 1 }, files: { 'a.txt': 'é' } };
    const id = hash('sha256', '{"files":{"a.txt":"é"},"params":{"n":1}}');

    expect([identify(strategy).id, identify({ ...strategy, blobs: {} }).id]).toEqual([id, id]);
  });

  it("follows a blob's hash, size and mode", () => {
    const blobs = [
      model,
      { ...model, hash: 'b'.repeat(64) },
      { ...model, bytes: 8 },
      { ...model, executable: true },
    ];

    expect(new Set(blobs.map((blob) => identify(withModel(blob)).id)).size).toBe(4);
  });
});

it('counts a blob that only became executable as changed', () => {
  expect(diffStrategies(withModel(model), withModel({ ...model, executable: true })).files).toEqual({
    'model.bin': { from: model.hash, to: `${model.hash} +x` },
  });
});

describe('the verifier', () => {
  const commit = 'c'.repeat(40);

  it.each([
    ['accepts the registered commit', commit, commit, true],
    ['refuses another', commit, 'd'.repeat(40), false],
    ['refuses one that was dropped', commit, null, false],
    ['refuses one that was added afterwards', null, commit, false],
  ])('%s, on a signed receipt', async (_, registered, signed, ok) => {
    const ledger = new ScriptedLedger();
    ledger.decide(ledger.register(registered && { commit: registered }), 1, (receipt) => {
      delete receipt.body.commit;
      return { ...receipt, body: { ...receipt.body, ...(signed && { commit: signed }) } };
    });

    expect(await verifyExport(fileOf(ledger.lines))).toMatchObject({ ok });
  });

  it('refuses a strategy to which a blob was added', async () => {
    const [strategy, entry] = new ScriptedLedger().lines;

    expect(await verifyExport(fileOf([strategy, entry]))).toMatchObject({ ok: true });
    expect(
      await verifyExport(fileOf([{ ...strategy, ...withModel(model), params: strategy.params }, entry])),
    ).toMatchObject({ ok: false });
  });
});
