import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HeldoutClient } from '@heldout/client';
import type { JsonObject, PolicyPatch, Receipt } from '@heldout/contracts';
import { withFleet } from '../fleet/fleet';

export interface Call {
  strategy: { params: { arena: string; who: number } };
  case: { id: number };
  outputs: [{ arena: string; who: number }, { arena: string; who: number }];
}

type Grade = (call: Call) => JsonObject | Promise<JsonObject>;

export interface Terms {
  config: JsonObject;
  policy?: PolicyPatch;
  cases?: number;
  practiceCases?: number;
}

export const CORRECT = { name: 'correct', direction: 'max', min: 0, max: 1 };

const SCRIPTS = {
  'echo.py':
    "import json, sys\nfor line in sys.stdin: print(json.dumps({'output': json.loads(line)['strategy']['params']}))",
  'slow.py': `import sys, time\ntime.sleep(2)\nfor line in sys.stdin: print('{"metrics": {"correct": 1}}')`,
};

/** Arenas on one fleet. Each has a grader of its own in this process, and its strategies are numbered from the champion's 0. */
export class Stage {
  readonly graders = new Map<string, Grade>();

  constructor(readonly client: HeldoutClient) {}

  async open(arena: string, { config, policy, ...sizes }: Terms, grade?: Grade): Promise<void> {
    if (grade) this.graders.set(arena, grade);
    const sets = Object.entries(sizes);
    await this.client.createArena({
      name: arena,
      domain: 'external',
      config: { metrics: [CORRECT], ...Object.fromEntries(sets.map(([role]) => [role, role])), ...config },
      policy,
      champion: { params: { arena, who: 0 } },
    });
    for (const [role, size] of sets) {
      const first = role === 'cases' ? 0 : (sizes.cases ?? 0);
      await this.client.loadCases(
        arena,
        role,
        Readable.from(Array.from({ length: size }, (_, id) => Buffer.from(`{"id":${first + id}}\n`))),
      );
    }
  }

  async judge(arena: string, who: number): Promise<Receipt> {
    const { id } = await this.client.propose(arena, { params: { who } });
    const { receiptId, cause } = await this.client.waitForProposal(id);
    if (receiptId === null) throw new Error(`A trial ended with no verdict. ${cause ?? ''}`);
    return this.client.receipt(receiptId);
  }
}

/** A gate, PostgreSQL, Redis and a worker. */
export function withStage<T>(use: (stage: Stage) => Promise<T>): Promise<T> {
  return withFleet(async (fleet) => {
    const stage = new Stage(fleet.client);
    const grade = (call: Call) =>
      stage.graders.get(('outputs' in call ? call.outputs[0] : (call as Call).strategy.params).arena)!(call);
    const server = createServer((request, response) => {
      json(request)
        .then(
          (body) =>
            (Array.isArray(body)
              ? Promise.all((body as Call[]).map(async (call) => grade(call)))
              : grade(body as Call)) as unknown,
        )
        .then(
          (reply) => response.end(JSON.stringify(reply)),
          () => response.destroy(),
        );
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      const slow = { command: ['python3', 'slow.py'], concurrency: 8 };
      const evaluators = {
        plain: { url },
        kept: { url, repeatable: true },
        judge: { url, pairwise: true, batch: 64, run: { command: ['python3', 'echo.py'] } },
        slow,
        batched: { ...slow, batch: 64 },
      };
      for (const [name, text] of Object.entries({
        ...SCRIPTS,
        'heldout.yaml': JSON.stringify({ evaluators }),
      }))
        writeFileSync(join(fleet.folder, name), text);
      await fleet.heldout('worker', '--config', 'heldout.yaml').prints(/worker ready/);
      while ((await fleet.client.fleet()).workers.length === 0) await sleep(50);
      return await use(stage);
    } finally {
      server.close();
    }
  });
}

/** A few at a time. */
export async function eachOf<T>(count: number, run: (index: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  let next = 0;
  const inTurn = async () => {
    for (let index; (index = next++) < count;) results[index] = await run(index);
  };
  await Promise.all(Array.from({ length: 6 }, inTurn));
  return results;
}
