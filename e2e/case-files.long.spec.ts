import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { asJsonLines, casesOf, CORRECT, project } from './support/external';
import { heldout } from './support/processes';
import { serve } from './support/serve';

const QUIZ = 'Which gas do plants take in?,B\nWhich animal lays eggs?,C\nWhich is a metal?,A\n';
const fixture = (path) => readFileSync(`libs/adapters/case-files/src/${path}`);

const home = project();
const write = (name, content) => writeFileSync(join(home.folder, name), content);
const declare = (cases) =>
  home.declare({ grader: {} }, [
    {
      name: 'quiz',
      domain: 'external',
      champion: { params: { skill: 0.3 } },
      config: { evaluator: 'grader', metrics: [CORRECT], cases },
    },
  ]);

let api;
const run = (...args) =>
  heldout(args, { cwd: home.folder, env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token } });
const inUse = async () => (await api.get('/v1/arenas/quiz')).caseSets.cases;

beforeAll(async () => {
  write('quiz.csv.gz', gzipSync(QUIZ));
  declare({ file: 'quiz.csv.gz', columns: ['question', 'answer'] });
  ({ api } = await serve({ args: ['--config', home.config] }));
});

it('shows what a file would load as, or why it would not, with no server', async () => {
  const check = (...args) => heldout(['cases', 'check', ...args], { cwd: home.folder });
  write('ids.json', '{"data": [{"id": 12345678901234567890}]}');

  expect(await check('ids.json', '--json')).toMatchObject({
    code: 0,
    stdout:
      '{"cases":1,"first":{"id":12345678901234567890},"notes":["Read the cases from the array \\"data\\"."]}\n',
  });
  expect(await check('quiz.csv.gz')).toMatchObject({ code: 2, stderr: expect.stringContaining('no header') });
  expect((await check('quiz.csv.gz', '--columns', 'q,a')).stdout).toMatch(
    /3 cases\n.*line 1: \{"q":"Which gas/,
  );
});

it('names columns in the config file and by a flag, and keeps the set when given results', async () => {
  expect(await inUse()).toMatchObject({ name: 'quiz.csv.gz', size: 3 });
  expect((await run('apply')).stdout).toContain('up to date');

  write('more.csv', 'Which bird cannot fly?,D\n');
  expect((await run('cases', 'add', 'quiz', 'more.csv', '--columns', 'question,answer')).stdout).toContain(
    'now 4 cases',
  );

  const results = '{"evalId":"e","results":{"version":3,"results":[{"score":1}]}}';
  const { body } = await api.send('PUT', '/v1/arenas/quiz/case-sets/cases?force=true', results);
  expect(body).toMatchObject({ status: 400, detail: expect.stringContaining('heldout compare') });
  expect((await inUse()).size).toBe(4);

  declare({ file: 'quiz.csv.gz', colums: ['question'] });
  expect(await run('apply')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "columns"?'),
  });
});

describe('an upload', () => {
  let path;
  const stored = async (file, query = '') => {
    await api.ok('PUT', `${path}?force=true${query}`, file);
    return api.get(path);
  };

  beforeAll(async () => {
    path = `${(await home.arena(api, { practiceCases: [] })).path}/case-sets/practiceCases`;
  });

  it.each([
    ['Parquet', fixture('parquet/fixtures/zstd.parquet'), '', '{"q":"Café?","2024":9007199254740993,'],
    ['xlsx', fixture('xlsx/fixtures/tickets.xlsx'), '&sheet=Sheet', '{"id":"t0",'],
    ['YAML', '- q: a\n  n: 1.0\n- q: b\n', '', '{"q":"a","n":1.0}\n{"q":"b"}\n'],
    ['CSV from Windows', Buffer.from('id;q\r\n1;caf\xe9 \x80\r\n', 'latin1'), '', '{"id":"1","q":"café €"}'],
    ['CSV with no header', QUIZ, '&columns=q,a', '{"q":"Which gas do plants take in?","a":"B"}'],
  ])('may be %s', async (_, file, query, first) => {
    expect(await stored(file, query)).toContain(first);
  });

  it('loses nothing of a long gzip file, and is refused whole if that is cut short', async () => {
    const lines = asJsonLines(casesOf(4500, () => ({ text: randomBytes(40).toString('hex') })));
    const packed = gzipSync(lines);

    expect(await stored(packed)).toBe(lines);
    for (const damaged of [packed.subarray(0, -5), gzipSync(`{"a":1}\n{]\n${lines}`)])
      expect((await api.send('PUT', path, damaged)).body).toMatchObject({ code: 'MALFORMED_BODY' });
    expect(await api.get(path)).toBe(lines);
  });

  it('has a body in OpenAPI', async () => {
    const { put, post } = (await api.get('/openapi.json')).paths['/v1/arenas/{arena}/case-sets/{name}'];

    for (const { requestBody, parameters } of [put, post]) {
      expect(requestBody.content['application/octet-stream'].schema).toEqual({
        type: 'string',
        format: 'binary',
      });
      expect(parameters.map(({ name }) => name)).toContain('columns');
    }
  });
});

it('reads many sets that come at once in turn, and refuses none', async () => {
  const arenas = await Promise.all(Array.from({ length: 6 }, () => home.arena(api, { cases: casesOf(20) })));

  for (const { path } of arenas) expect((await api.get(path)).caseSets.cases.size).toBe(20);
});
