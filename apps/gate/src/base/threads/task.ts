import { Script } from 'node:vm';
import type { MessagePort } from 'node:worker_threads';
import { type ErrorCode, type ErrorContext, GateError } from '@heldout/contracts';
import type { DomainRegistry } from '@heldout/scoring';
import { pack, type Parcel, unpack } from './parcel';

/**
 * Work that can run in a thread. Its input and its output are copied, so both are plain data.
 * A time limit covers it only up to its first `await`.
 */
export type Task<Input, Output> = (input: Input, domains: DomainRegistry) => Output;

export interface TaskCall {
  /** Of the task's function. */
  name: string;
  input: Parcel;
  timeoutMs?: number;
  /** For a task that yields. Each item is posted here as it comes, and then null. */
  port?: MessagePort;
}

/** An error loses its class and its fields on the way out of a thread, so a refusal travels as data. */
export type TaskReply =
  { output: Parcel } | { refusal: { code: ErrorCode; message: string; context: ErrorContext } };

export const tooCostly = (resource: string): GateError =>
  new GateError('LIMIT_EXCEEDED', `Checking the request takes too much ${resource}.`, {
    hint: "Send less at once. A pattern in the arena's strategySchema can also be slow on some texts.",
  });

/** The thread's half of a call. */
export function answerer(
  tasks: Task<never, unknown>[],
  domains: DomainRegistry,
): (call: TaskCall) => Promise<TaskReply> {
  return async ({ name, input, timeoutMs, port }) => {
    const task = tasks.find((each) => each.name === name);
    if (!task) throw new Error(`The gate's threads have no task "${name}".`);
    try {
      const given = (await unpack(input)) as never;
      const output = await within(timeoutMs, () => task(given, domains));
      if (port) await postEach(output as AsyncIterable<object>, port);
      return { output: await pack(port ? undefined : output) };
    } catch (error) {
      if (!(error instanceof GateError)) throw error;
      return { refusal: { code: error.code, message: error.message, context: error.context } };
    }
  };
}

/** The caller's half. */
export async function outputOf(reply: TaskReply): Promise<unknown> {
  if ('output' in reply) return unpack(reply.output);
  const { code, message, context } = reply.refusal;
  throw new GateError(code, message, context);
}

/** A caller that has stopped reading closes the port, and the task ends at its next item. */
async function postEach(items: AsyncIterable<object>, port: MessagePort): Promise<void> {
  const left = new AbortController();
  port.once('close', () => left.abort());
  for await (const item of items) {
    if (left.signal.aborted) return;
    port.postMessage(item);
  }
  port.postMessage(null);
}

/** Timed here and not by the caller, so that a wait in the queue does not count. */
function within(timeout: number | undefined, run: () => unknown): unknown {
  if (timeout === undefined) return run();
  try {
    return new Script('run()').runInNewContext({ run }, { timeout });
  } catch (error) {
    throw (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? tooCostly('time') : error;
  }
}
