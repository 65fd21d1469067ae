import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyExport, VerifyingKey } from '@heldout/ledger';
import { heldout, scratchFolder } from './processes';
import { until } from './until';

export const ADMIN_TOKEN = 'an-admin-token-for-tests-only';

let arenas = 0;

/** Plain HTTP, so that tests see what any agent sees. */
export class Api {
  constructor(url, token = ADMIN_TOKEN) {
    Object.assign(this, { url, token });
  }

  as(token) {
    return new Api(this.url, token);
  }

  async send(method, path, body, headers = {}) {
    const isRaw = typeof body === 'string' || ArrayBuffer.isView(body);
    const response = await fetch(this.url + path, {
      method,
      headers: { ...(this.token && { authorization: `Bearer ${this.token}` }), ...headers },
      body: isRaw ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = /^application\/(problem\+)?json/.test(response.headers.get('content-type'));
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : text,
    };
  }

  async ok(method, path, body) {
    const reply = await this.send(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path} answered ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  get(path) {
    return this.ok('GET', path);
  }

  post(path, body) {
    return this.ok('POST', path, body);
  }

  async withRole(role, arenas) {
    return this.as((await this.post('/v1/tokens', { name: role, role, arenas })).token);
  }

  /** A fresh arena in the puppet domain. */
  async arena({ policy, config, champion, name = `arena-${++arenas}` } = {}) {
    const control = scratchFolder();
    await this.post('/v1/arenas', {
      name,
      domain: 'puppet',
      config: { control, ...config },
      policy,
      champion,
    });
    return new Arena(this, name, control);
  }

  ended(work, kind = 'proposals') {
    return until(`${work.id} ends`, async () => {
      const state = await this.get(`/v1/${kind}/${work.id}?wait=5`);
      return !['queued', 'running'].includes(state.status) && state;
    });
  }

  reaches(proposal, holds) {
    return until(`${proposal.id} reaches ${holds}`, async () => {
      const state = await this.get(`/v1/proposals/${proposal.id}`);
      return holds(state) && state;
    });
  }

  async ledger(arena) {
    return jsonLines(await this.get(`/v1/arenas/${arena}/ledger`));
  }

  async verify(arena) {
    const { items } = await this.get('/v1/keys');
    const lines = (await this.get(`/v1/arenas/${arena}/export`)).split('\n');
    return verifyExport(lines, { keys: [new VerifyingKey(items[0].publicKeyPem)] });
  }

  /** Runs every case of every receipt again, in a process of its own. */
  async replay(arena, options) {
    const file = join(scratchFolder(), 'ledger.jsonl');
    writeFileSync(file, await this.get(`/v1/arenas/${arena}/export`));
    return JSON.parse((await heldout(['verify', file, '--replay', '--json'], options)).stdout);
  }
}

export class Arena {
  constructor(api, name, control) {
    Object.assign(this, { api, name, control, path: `/v1/arenas/${name}` });
  }

  via(api) {
    return new Arena(api, this.name, this.control);
  }

  describe() {
    return this.api.get(this.path);
  }

  propose(params, rest) {
    return this.api.post(`${this.path}/proposals`, { params, ...rest });
  }

  check(params, rest) {
    return this.api.post(`${this.path}/checks`, { params, ...rest });
  }

  /** Proposes, waits, and returns the receipt. */
  async judge(params, rest) {
    return this.receiptOf(await this.propose(params, rest));
  }

  async receiptOf(proposal) {
    const { receiptId, status, cause } = await this.api.ended(proposal);
    if (!receiptId) throw new Error(`The proposal is ${status}: ${cause}`);
    return this.api.get(`/v1/receipts/${receiptId}`);
  }

  async sweep(body) {
    return this.api.ended(await this.api.post(`${this.path}/sweeps`, body), 'sweeps');
  }

  ledger() {
    return this.api.ledger(this.name);
  }

  async kinds() {
    return (await this.ledger()).map(({ kind }) => kind);
  }

  /** Sets `hold-LABEL` or `outage-LABEL`, and returns the function that lifts it. */
  flag(name) {
    writeFileSync(join(this.control, name), '');
    return () => rmSync(join(this.control, name), { force: true });
  }

  /** The cases that strategies with this label have been run on, repeats included. */
  ran(label) {
    const file = join(this.control, `ran-${label}`);
    return existsSync(file) ? jsonLines(readFileSync(file, 'utf8')) : [];
  }
}

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A new gate has work of its own, which a test of its totals must wait out. */
export async function baselinesPlaced(api) {
  for (const baseline of (await api.get('/v1/arenas/coldplate/proposals')).items) await api.ended(baseline);
}

/** An arena that is older than its evaluator's first heartbeat gets its pin later, which restarts its trials. */
export const evaluatorIsKnown = (api) =>
  until('the gate has heard of an evaluator', async () =>
    (await api.get('/v1/fleet')).workers.some(({ queues }) => queues.some((queue) => queue.includes('@'))),
  );
