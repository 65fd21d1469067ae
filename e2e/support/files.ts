import { hash, randomBytes } from 'node:crypto';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { Arena } from './api';
import { CORRECT } from './external';
import { finished, heldout, scratchFolder, start } from './processes';

export const sha256 = (content) => hash('sha256', content);
export const idOf = (content) => ({ hash: sha256(content), bytes: content.length });

/** Bytes that no other test has, which the fixture's grader scores as 0 or 1. */
export const modelOf = (score, bytes = 1000) =>
  Buffer.concat([Buffer.from([score, 0]), randomBytes(bytes - 2)]);

export function folderOf(files, folder = scratchFolder()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: name.endsWith('.sh') ? 0o755 : 0o644 });
  }
  return folder;
}

/** The flags that submit these bytes as model.bin. */
export const asModel = (content) => ['--file', join(folderOf({ 'model.bin': content }), 'model.bin')];

/** A config file whose evaluator `grader` runs the fixture in a sandbox, and whose `bare` runs it in none. */
export function fileProject() {
  const folder = scratchFolder();
  copyFileSync('e2e/fixtures/file-grader.mjs', join(folder, 'grader.mjs'));
  const grader = { command: [process.execPath, 'grader.mjs'], reuse: true, concurrency: 1 };
  const evaluators = { grader, bare: { ...grader, sandbox: 'none' } };
  writeFileSync(join(folder, 'heldout.yaml'), stringify({ evaluators }, { aliasDuplicateObjects: false }));
  return join(folder, 'heldout.yaml');
}

export const sendBlob = (api, content, as = sha256(content)) => api.send('PUT', `/v1/blobs/${as}`, content);

/** Its first champion is a model that scores 0. */
export async function fileArena(api, config) {
  const name = `files-${randomBytes(4).toString('hex')}`;
  const first = modelOf(0);
  await sendBlob(api, first);
  await api.post('/v1/arenas', {
    name,
    domain: 'external',
    config: { evaluator: 'grader', metrics: [CORRECT], ...config },
    champion: { blobs: { 'model.bin': idOf(first) } },
    policy: { maxCases: 20 },
  });
  const arena = new Arena(api, name);
  const env = { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token };
  return Object.assign(arena, {
    first,
    cli: (command, ...args) => heldout([command, name, ...args], { env }),
    /** What the grader logged in each of two practice cases. */
    async seen(strategy) {
      const { id, status, cause } = await arena.sweep({ strategies: [strategy], cases: 2, traces: true });
      if (status !== 'done') throw new Error(cause);
      const { items } = await api.get(`/v1/sweeps/${id}/cases`);
      return items.map(({ sides }) => JSON.parse(Object.values(sides)[0].trace.log));
    },
  });
}

/** Sends all but the last byte. Destroy what it returns to break off. */
export function beginUpload({ url, token }, content) {
  const headers = { authorization: `Bearer ${token}`, 'content-length': content.length };
  const upload = request(`${url}/v1/blobs/${sha256(content)}`, { method: 'PUT', headers }).on(
    'error',
    () => {},
  );
  upload.write(content.subarray(0, -1));
  return upload;
}

export const GIT_IDENTITY = {
  GIT_AUTHOR_NAME: 'A Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'A Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** Makes the folder a repository, and gives the id of a commit of all its files. */
export async function commitAll(cwd) {
  const script = 'git init -q && git add . && git commit -qm A && git rev-parse HEAD';
  return (await finished(start('sh', ['-c', script], { cwd, env: GIT_IDENTITY }))).stdout.trim();
}
