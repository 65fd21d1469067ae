import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readCases } from './index';
import { chunked, expectRefusal, read, refusal } from './testing/read';

const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
const escaped = (json: string) =>
  json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

type Case = { id: string; text: string };
const FORMATS: ((cases: Case[]) => string)[] = [
  (cases) => cases.map((one) => JSON.stringify(one)).join('\n'),
  (cases) => escaped(JSON.stringify(cases, null, 2)),
  (cases) => JSON.stringify({ cases }, null, '\t'),
  ...[',', ';', '\t'].map(
    (delimiter) => (cases: Case[]) =>
      [`id${delimiter}text`, ...cases.map(({ id, text }) => id + delimiter + quoted(text))].join('\n'),
  ),
];
const ENCODINGS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\uFEFF${text}`),
  (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
];

function endless(start: string, filler: string) {
  const source = { chunks: 0, isClosed: false };
  async function* bytes() {
    try {
      yield Buffer.from(start);
      for (; source.chunks < 1000; source.chunks++) yield Buffer.from(filler.repeat(16_384 / filler.length));
    } finally {
      source.isClosed = true;
    }
  }
  return { source, bytes: bytes() };
}

describe('readCases', () => {
  it('gives the same cases whatever the format, encoding, line ending and chunks', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a ,;\t\n"\\/{]é一😀\uFEFF\uFFFD'), maxLength: 40 });

    await fc.assert(
      fc.asyncProperty(
        fc.array(text, { minLength: 1, maxLength: 15, size: 'max' }),
        fc.constantFrom(...FORMATS),
        fc.constantFrom(...ENCODINGS),
        fc.constantFrom('\n', '\r\n', '\r'),
        fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1 }),
        async (texts, format, encode, ending, sizes) => {
          const cases = texts.map((text, id) => ({ id: `00${id}`, text }));
          const clean = format(cases);

          const found = await read(chunked(encode(clean.replaceAll('\n', ending)), sizes));

          expect(found.json).toEqual(cases.map((one) => JSON.stringify(one)));
          expect(found.cases).toEqual((await read(clean)).cases);
        },
      ),
      { seed: 1, numRuns: 100 },
    );
  });

  it.each(FORMATS)('loses nothing in a file longer than what it reads ahead (format %#)', async (format) => {
    const cases = Array.from({ length: 2000 }, (_, id) => ({ id: `${id}`, text: 'é"\n'.repeat(id % 40) }));

    const found = await read(chunked(format(cases), [70_001, 3, 4099]));

    expect(found.json).toEqual(cases.map((one) => JSON.stringify(one)));
  });

  it.each(FORMATS)('measures a case by its JSON, not by how it was saved (format %#)', async (format) => {
    const cases = [{ id: '1', text: 'é'.repeat(200) }];
    const maxCaseBytes = Buffer.byteLength(JSON.stringify(cases[0]));

    expect((await read(chunked(format(cases), [7]), { maxCaseBytes })).cases).toHaveLength(1);
    expect((await refusal(format(cases), { maxCaseBytes: maxCaseBytes - 1 })).tooLarge).toBe(true);
  });

  it.each([
    ['{"a":"', 'x', 1],
    ['[{"a":[', '1,', 1],
    ['a\tb\n1\t"', 'x\n', 2],
    ['{"a":1}\n{"a":', '1', 2],
    ['[\n{"a":"', '\\u0041', 2],
    ['a,b\n1,"', 'x\n', 2],
    ['a,b\n1', ',', 2],
  ])('stops reading a case that never ends: %j then %j', async (start, filler, line) => {
    const { source, bytes } = endless(start, filler);

    expect(await refusal(bytes)).toMatchObject({ tooLarge: true, line });
    expect(source.chunks).toBeLessThan(20);
    expect(source.isClosed).toBe(true);
  });

  it.each([
    ['', '{"a":1}\n'],
    ['a,b\n', '1,2\n'],
  ])('reads only as far as its caller, then closes the source: %j then %j', async (start, filler) => {
    const { source, bytes } = endless(start, filler);
    const cases = readCases(bytes, { maxCaseBytes: 1000 });

    await cases.next();
    await cases.return();

    expect(source.chunks).toBeLessThan(20);
    expect(source.isClosed).toBe(true);
  });

  it('passes on a failure of the source as it is', async () => {
    const failure = new Error('Connection lost');
    async function* bytes() {
      yield Buffer.from('a,b\n1,2\n');
      throw failure;
    }

    await expect(read(bytes())).rejects.toBe(failure);
  });

  it('refuses a format that the content contradicts', async () => {
    expect((await refusal('{"a":1}', { format: 'csv' })).message).toMatch(/holds JSON/);
    expect((await refusal('a,b\n1,2', { format: 'json' })).message).toMatch(/format as CSV/);
  });

  it.each([
    ['nothing', '', undefined, /empty/],
    ['only blank lines', '\uFEFF\r\n \r\n', undefined, /empty/],
    [
      'one damaged byte',
      Buffer.concat([Buffer.from('a,b\né,ü\nsecret,'), Buffer.of(0xff, 10)]),
      3,
      /not valid UTF-8/,
    ],
    ['half a character', Buffer.from('a,b\n1,😀').subarray(0, -1), 2, /cut short/],
    ['broken UTF-16', Buffer.from('\uFEFFa,b\n1,\uD800x', 'utf16le'), 2, /not valid UTF-16/],
    ['a zero byte', 'a,b\n1,secret\0', 2, /zero byte/],
    ['gzip that is cut short', gzipSync('a,b\n1,secret').subarray(0, -4), undefined, /gzip file is damaged/],
    ['gzip twice', gzipSync(gzipSync('a,b\n1,2')), undefined, /Unpack it/],
    ['a damaged workbook', 'PK\x03\x04secret', undefined, /xlsx/],
    [
      'a Git LFS pointer',
      'version https://git-lfs.github.com/spec/v1\noid sha256:ca97\nsize 48211\n',
      undefined,
      /git lfs pull/,
    ],
    ['a web page', '<!DOCTYPE html>\n<html>\nsecret\n</html>', undefined, /web page/],
  ])('refuses %s', (_, file, line, cause) => expectRefusal(file, line, cause));
});

describe('gzip', () => {
  it.each(FORMATS)('reads like the file inside it (format %#)', async (format) => {
    const text = format(Array.from({ length: 9000 }, (_, id) => ({ id: `${id}`, text: `é ${id ** 4}` })));

    expect(await read(chunked(gzipSync(text), [5000]))).toEqual(await read(text));
  });

  it('stops at the limit on what it unpacks to', async () => {
    const error = await refusal(gzipSync('\n'.repeat(1_000_000)), { maxUnpackedBytes: 200_000 });

    expect(error).toMatchObject({
      tooLarge: true,
      message: expect.stringContaining('more than 200000 bytes'),
    });
  });
});

describe('text from Windows', () => {
  const saved = (hex: string, rows = 0) =>
    Buffer.concat([
      Buffer.from(`id;q\r\n${'1;Where is my parcel\r\n'.repeat(rows)}2;`),
      Buffer.from(hex, 'hex'),
      Buffer.from('\r\n'),
    ]);

  it.each([
    ['636166e9', 'café', 'windows-1252'],
    ['934772f6df6594209620352080', '“Größe” – 5 €', 'windows-1252'],
    [
      'c3e4e520eceeff20efeef1fbebeae020e820eaeee3e4e020eeede020eff0e8e4e5f23f',
      'Где моя посылка и когда она придет?',
      'windows-1251',
    ],
    [
      '496c2070726f646f74746f20e820617272697661746f20726f74746f',
      'Il prodotto è arrivato rotto',
      'windows-1252',
    ],
    ['447a69ea6b756aea207a61206f64706f776965649f', 'Dziękuję za odpowiedź', 'windows-1250'],
    ['dc72fc6e206bfd72fd6b2067656c6469', 'Ürün kırık geldi', 'windows-1254'],
    ['89d795a882aa82dc82be93cd82a282c482a282dc82b982f1', '荷物がまだ届いていません', 'shift_jis'],
    [
      'ced2b5c4b0fcb9fcd4dac4c4c0efa3acced2cfebd2aacdcbbfeea3acc7ebcecacab2c3b4cab1baf2bfc9d2d4b5bd',
      '我的包裹在哪里，我想要退款，请问什么时候可以到',
      'gb18030',
    ],
  ])('reads %s as %s, however late it comes, and says how', async (hex, text, encoding) => {
    for (const rows of [0, 8000]) {
      const { cases, notes } = await read(saved(hex, rows));

      expect(cases.at(-1).value.q).toBe(text);
      expect(notes).toContainEqual(expect.stringContaining(`Read the text as ${encoding}.`));
    }
  });

  it.each([
    ['89d795a882cd82c782b182c582b782a9', '荷物はどこですか', 'shift_jis'],
    ['e4e0', 'да', 'windows-1251'],
    ['a3f3649f', 'Łódź', 'windows-1250'],
  ])('asks about %s, which is too short to tell, and takes the answer', async (hex, text, encoding) => {
    for (const file of [saved(hex), saved(hex, 8000)]) {
      expect((await refusal(file)).message).toMatch(/UTF-8.*--encoding/);
      expect((await read(file, { encoding })).cases.at(-1).value.q).toBe(text);
    }
  });

  it('reads UTF-16 that has no mark, and says so', async () => {
    expect(await read(Buffer.from('id,q\n1,hello', 'utf16le'))).toMatchObject({
      json: ['{"id":"1","q":"hello"}'],
      notes: [expect.stringContaining('utf-16le')],
    });
  });

  it('refuses a file that was joined from a code page and UTF-8', async () => {
    const file = Buffer.concat([saved('636166e9'), Buffer.from('3;thé\r\n')]);

    await expectRefusal(file, 2, /not valid UTF-8/);
  });

  it('refuses an encoding that does not exist', async () => {
    expect((await refusal('a\nb', { encoding: 'nonesuch' })).message).toMatch(/no encoding "nonesuch"/);
  });
});

describe('the results of a run', () => {
  const rows = Array(200).fill({ id: 'secret', score: 1 });
  const lmEval = '{"doc_id":0,"filtered_resps":["secret"],"acc":1.0}\n'.repeat(2);

  it.each([
    ['promptfoo', JSON.stringify({ evalId: 'e', results: { version: 3, results: [rows[0]] } })],
    ['promptfoo', JSON.stringify({ evalId: 'e', results: { version: 3, results: rows } }, null, 2)],
    ['Inspect', '{"status":"success",\n"eval":{"task":"t"},\n"samples":[{"score":NaN}]}'],
    ['Inspect', JSON.stringify({ status: 'success', eval: { task: 't' }, samples: rows })],
    ['lm-evaluation-harness', lmEval],
    ['SWE-bench', '{"resolved_ids":["secret"],"unresolved_ids":[]}'],
    ['SWE-bench', '{"secret":{"resolved":true,"patch_successfully_applied":true}}'],
    ['JUnit', '<?xml version="1.0"?>\n<testsuites><testcase name="secret"/></testsuites>'],
  ])('from %s are no set (%#)', (tool, file) =>
    expectRefusal(file, undefined, new RegExp(`results from ${tool}.*heldout compare`)),
  );

  it('are still rows to a reader of scores', async () => {
    const scores = [];
    for await (const { value } of readCases(chunked(lmEval), { maxCaseBytes: 1000 })) scores.push(value.acc);

    expect(scores).toEqual([1, 1]);
  });
});
