import { JsonObject } from '@heldout/contracts';
import { waitInReply } from '../retry-after';

const REPLY_SHAPE = '{metrics, feasible?, log?, artifacts?}, {failed: "why"} or {retry: "why"}';

export type Scores = { kind: 'scored'; metrics: JsonObject; feasible?: boolean };
export type Trouble = { kind: 'failed'; why: string } | { kind: 'retry'; why: string; retryAfterMs?: number };

export type Reply<Result = Scores> = (Result | Trouble) & {
  log?: unknown;
  output?: unknown;
  artifacts?: unknown;
};

/** A `problem` is in our words alone, since it is told even where the evaluator's must stay secret. */
export type Reading<Result = Scores> =
  { reply: Reply<Result>; problem?: undefined } | { reply?: undefined; problem: string };

/** The replies that one kind of step gives. */
export interface Dialect<Result> {
  /** The key that holds its result. */
  key: string;
  shape: string;
  /** `text` is the object as it was written. */
  read(said: JsonObject, text: string): Reading<Result>;
}

export const GRADING: Dialect<Scores> = { key: 'metrics', shape: REPLY_SHAPE, read: readReply };

/** Where `failed: true` or `retry: true` may have its reason. */
export const REASON_KEYS = ['reason', 'error', 'message', 'detail'];

/** How a shell script, or Python's str(), says no. */
const NO = /^(|0|false|none|null)$/i;
const COUNT = /^\d+$/;

/** What a JSON value means as a reply. Graders add keys of their own, and those are ignored. */
export function readReply(value: unknown): Reading {
  const said = JsonObject.safeParse(value).data;
  if (!said) return { problem: `a reply must be a JSON object: ${REPLY_SHAPE}` };
  const meaning = troubleIn(said) ?? scoresIn(said);
  if (typeof meaning === 'string') return { problem: meaning };
  return { reply: { ...meaning, log: said.log, output: said.output, artifacts: said.artifacts } };
}

export function troubleIn(said: JsonObject): Trouble | undefined {
  const { failed, retry } = said;
  const metrics = JsonObject.safeParse(said.metrics).data;
  const asRetry = (): Trouble => ({
    kind: 'retry',
    why: reasonOf(retry, said),
    retryAfterMs: waitInReply(said),
  });
  const asFailed = (): Trouble => ({ kind: 'failed', why: reasonOf(failed, said) });

  if (isRaised(retry)) return asRetry();
  // Beside scores, a count or a list is a test runner's tally, which the scores already reflect.
  const isTally = isCount(failed) && Object.keys(metrics ?? {}).length > 0;
  if (metrics) return isRaised(failed) && !isTally ? asFailed() : undefined;
  // Python's str(error) can be empty, or "0", and is still a reason.
  if (failed === true || typeof failed === 'string') return asFailed();
  return typeof retry === 'string' ? asRetry() : undefined;
}

function scoresIn(said: JsonObject): Scores | string {
  const metrics = JsonObject.safeParse(said.metrics).data;
  if (!metrics) return whyNoScores(said);
  if (said.feasible === undefined || said.feasible === null) return { kind: 'scored', metrics };
  // R wraps every value in a list of one.
  const feasible = JSON.stringify(said.feasible).replace(/["[\]]/g, '');
  if (!/^(true|false|1|0)$/i.test(feasible)) return '"feasible" must be true or false';
  return { kind: 'scored', metrics, feasible: /^(true|1)$/i.test(feasible) };
}

function whyNoScores(said: JsonObject): string {
  if (said.metrics !== undefined && said.metrics !== null) return '"metrics" must map names to scores';
  const key = ['failed', 'retry'].find((name) => said[name]);
  return key
    ? `with no "metrics", "${key}" must be a reason or true, since anything else could be a tally`
    : `a reply must be one of ${REPLY_SHAPE}`;
}

export function isRaised(flag: unknown): boolean {
  return flag === true || (typeof flag === 'string' && !NO.test(flag));
}

function isCount(flag: unknown): boolean {
  return typeof flag === 'string' && COUNT.test(flag);
}

function reasonOf(flag: unknown, said: JsonObject): string {
  return [flag, ...REASON_KEYS.map((key) => said[key])].find((text) => typeof text === 'string') ?? '';
}
