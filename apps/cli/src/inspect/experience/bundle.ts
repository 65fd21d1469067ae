import { safePaths } from '@heldout/cli-kit';
import type { Artifact } from '@heldout/contracts';
import { changesOf, parentOf, scoresOf } from '@heldout/lineage';
import type { Step } from './step';

/** Contents by path from the top of the folder. */
export type Files = Map<string, string | Uint8Array>;

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export async function bundleOf(
  step: Step,
  fetch: (artifact: Artifact) => Promise<Uint8Array>,
): Promise<Files> {
  const { receipt, registration, details, challenger, lineage } = step;
  const { trialNumber: iteration, name = null, by, hypothesis } = registration;
  const sources = [...safePaths(Object.keys(challenger.files))].map(
    ([file, path]) => [file, `files/${path}`] as const,
  );
  const places = safePaths((details?.artifacts ?? []).map((artifact) => artifact.name));
  const artifacts = (details?.artifacts ?? []).map((artifact) => ({
    ...artifact,
    path: `artifacts/${places.get(artifact.name)!}`,
  }));

  const design = {
    strategy: challenger.id,
    name,
    parent: parentOf(registration) ?? null,
    params: challenger.params,
    files: Object.fromEntries(sources),
    blobs: challenger.blobs,
    diff: lineage.edges.find((edge) => edge.kind === 'mutated-from')?.diff ?? null,
  };
  const result = {
    iteration,
    receiptId: receipt.hash,
    at: receipt.at,
    proposer: by.name,
    config: registration.config,
    verdict: receipt.body.verdict,
    hidden: !details,
    reason: details?.reason ?? null,
    cases: details?.cases ?? null,
    scores: scoresOf(step),
    changes: changesOf(step),
    ...(registration.purpose === 'frontier'
      ? { displaced: receipt.body.displaced ?? [], dominatedBy: details?.dominatedBy ?? null }
      : {
          champion: registration.sides['champion'],
          gain: details?.gain ?? null,
          guardrail: details?.guardrail,
        }),
    predictions: details?.predictions ?? [],
    artifacts,
  };
  const files = [
    ['design.json', jsonText(design)] as const,
    ['hypothesis.json', jsonText(hypothesis ?? {})] as const,
    ['result.json', jsonText(result)] as const,
    ...sources.map(([file, path]) => [path, challenger.files[file]!] as const),
    ...(await Promise.all(
      artifacts.map(async (artifact) => [artifact.path, await fetch(artifact)] as const),
    )),
  ];
  return new Map(files.map(([path, content]) => [`${step.bundle}/${path}`, content]));
}
