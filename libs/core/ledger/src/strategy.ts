import {
  contentOf,
  type JsonObject,
  type StoredStrategy,
  type Strategy,
  type StrategyDiff,
} from '@heldout/contracts';
import { hashJson, hashText, sameJson } from './hashing';

export function identify(strategy: Strategy): StoredStrategy {
  const content = contentOf(strategy);
  return { id: hashJson(content), ...content };
}

export function diffStrategies(from: Strategy, to: Strategy): StrategyDiff {
  return { params: changes(from.params, to.params), files: changes(fileHashes(from), fileHashes(to)) };
}

function fileHashes({ files, blobs = {} }: Strategy): JsonObject {
  return Object.fromEntries([
    ...Object.entries(files).map(([name, text]) => [name, hashText(text)] as const),
    ...Object.entries(blobs).map(
      ([name, { hash, executable }]) => [name, executable ? `${hash} +x` : hash] as const,
    ),
  ]);
}

function changes(before: JsonObject, after: JsonObject): StrategyDiff['params'] {
  const own = (values: JsonObject, name: string) => (Object.hasOwn(values, name) ? values[name] : null);
  const names = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort();
  return Object.fromEntries(
    names
      .map((name) => [name, { from: own(before, name), to: own(after, name) }] as const)
      .filter(([, { from, to }]) => !sameJson(from, to)),
  );
}
