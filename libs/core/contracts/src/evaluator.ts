import { z } from 'zod';
import type { ArtifactFile } from './artifacts';
import { Hash, type JsonObject } from './scalars';
import type { Strategy } from './strategy';

// Both are part of a queue's name.
export const EvaluatorName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, 'must be 1 to 63 lower-case letters, digits, dashes or underscores');
export const EvaluatorVersion = z
  .string()
  .regex(/^[\w.+-]{1,64}$/, 'must be 1 to 64 letters, digits, dots, dashes or underscores');

export const EvaluatorPin = z.strictObject({
  hash: Hash.describe('Of its commands, and of the files that they name, import or pin.'),
  sandbox: z.enum(['on', 'none']).describe('Whether its commands ran in a sandbox.'),
  pairwise: z.literal(true).optional().describe('It only says which of two outputs it prefers.'),
});
export type EvaluatorPin = z.infer<typeof EvaluatorPin>;

/** What a worker says of an evaluator that bears on cost, and never on a verdict. */
export const EvaluatorTraits = z.object({ batch: z.int().min(1), repeatable: z.boolean() });
export type EvaluatorTraits = z.infer<typeof EvaluatorTraits>;

/** Only a worker that has all three scores an arena's cases. */
export interface EvaluatorId {
  name: string;
  version: string;
  pin?: EvaluatorPin;
}

/** A config holds its pin under one name in every domain, so that a verifier finds it without knowing the domain. */
export const pinIn = (config: JsonObject): EvaluatorPin | undefined =>
  EvaluatorPin.safeParse(config['evaluatorPin']).data;

/** So too the evaluator's name. */
export const namesEvaluator = (config: JsonObject): boolean => typeof config['evaluator'] === 'string';

export const withoutPin = ({ evaluatorPin, ...config }: JsonObject): JsonObject => config;

/** One side on one case. */
export interface EvaluatorCall {
  strategy: Strategy;
  /** The case as one line of JSON, passed on untouched so that its values stay as typed. `null` for a fresh seed. */
  caseJson: string;
  seed: number;
  /** Calls in different scopes never share a process or a folder, so practice cannot learn what a trial saw. */
  scope: string;
  /** Two outputs as JSON, for a pairwise judge, which answers the metric `winner`. Without them it runs the strategy. */
  outputs?: [string, string];
  /** For a strategy with blobs, once its worker has fetched and checked them. */
  tree?: FileTree;
}

/** A folder of the worker's that holds all of a strategy's files. */
export interface FileTree {
  /** A tree that is built again has another. */
  root: string;
  /** Its entries that are blobs or hold one. A command gets these from here, read-only. */
  mounted: string[];
}

/**
 * `why`, `log` and `shownOutput`, which is what the strategy made, may quote the case. Only `summary` is sure not to,
 * since it holds none of the evaluator's words.
 */
export type EvaluatorAnswer =
  | {
      kind: 'scored';
      metrics: JsonObject;
      feasible?: boolean;
      /** From a pairwise evaluator's run step, as JSON. It has no metrics yet. */
      output?: string;
      log: string;
      shownOutput?: string;
      artifacts?: ArtifactFile[];
    }
  | {
      /** `unreached` is an outage in which the evaluator cannot have seen the call, so no answer was drawn. */
      kind: 'failed' | 'crashed' | 'timeout' | 'outage' | 'unreached' | 'broken';
      /** How long the evaluator asked to be left alone. */
      retryAfterMs?: number;
      /** Waiting cannot mend it, though its kind is no `broken`. */
      isFinal?: boolean;
      /** For `failed`: a crash that nothing but the strategy can have caused. */
      isCrash?: boolean;
      /** It ended a batch of several calls, any of which may have caused it. */
      isOfBatch?: boolean;
      summary: string;
      why: string;
      log: string;
      shownOutput?: string;
    };
