import type { EvaluatorPin, JsonObject } from '@heldout/contracts';
import { sameJson } from '@heldout/ledger';
import { shardQueueName } from '@heldout/queue';
import type { Domain } from '@heldout/scoring';
import { type Database, pinsOfLiveWorkers } from '@heldout/store';

/** The pin that every worker with this evaluator has, if they agree. `queue` is its name without a pin. */
export async function workersPin(db: Database, queue: string): Promise<EvaluatorPin | undefined> {
  const [first, ...others] = await pinsOfLiveWorkers(db, queue);
  return first && others.every((pin) => sameJson(pin, first)) ? first : undefined;
}

/** Whoever uses the API need not have an evaluator's files, so a config that is silent on its pin gets the workers'. */
export async function withWorkersPin(
  db: Database,
  domain: Domain,
  config: JsonObject,
  team: string,
): Promise<JsonObject> {
  const evaluator = domain.evaluator?.(config);
  if (!evaluator || config['evaluatorPin'] !== undefined) return withoutNullPin(config);
  const evaluatorPin = await workersPin(db, shardQueueName(domain, evaluator, team));
  return evaluatorPin ? { ...config, evaluatorPin } : config;
}

const withoutNullPin = ({ evaluatorPin, ...config }: JsonObject) =>
  evaluatorPin ? { ...config, evaluatorPin } : config;
