import { type ArtifactFile, type JsonObject, OMITTED_ARTIFACT, type ShardJob } from '@heldout/contracts';
import { type Answer, artifactOf, type CaseOutcome, type Note, noteOf } from '@heldout/scoring';

const LOG_ARTIFACT = 'evaluator.log';

/** An evaluator's words and files may quote a case, so nothing is kept of a private one, or of a secret run. */
const isPrivate = ({ secret, split, rows }: ShardJob) => secret || (split === 'trial' && rows !== undefined);

export const wantsArtifacts = (job: ShardJob, cell: number): boolean =>
  !isPrivate(job) && (job.artifactCells?.includes(cell) ?? false);

export function noteOn(
  job: ShardJob,
  cell: number,
  outcome: CaseOutcome,
  answer: Answer,
  readCase: () => JsonObject | undefined,
): Note | undefined {
  if (isPrivate(job)) return undefined;
  const { log, shownOutput: output, artifacts = [], omitted = [] } = answer;
  // Practice has the log in its trace. It goes first, so that no limit pushes it out.
  const logs = job.split === 'trial' && log ? [artifactOf(LOG_ARTIFACT, log)] : [];
  const trace = job.traces && {
    case: readCase() ?? null,
    log,
    ...(output !== undefined && { output }),
  };
  const note = noteOf(job, cell, { ...outcome, trace, artifacts: [...logs, ...artifacts] });
  return omitted.length === 0 ? note : { ...note, files: withOmissions(note?.files ?? [], omitted) };
}

function withOmissions(kept: ArtifactFile[], omitted: NonNullable<Answer['omitted']>): ArtifactFile[] {
  const pastLimits = kept.find(({ name }) => name === OMITTED_ARTIFACT);
  const lines = omitted.map(({ name, why }) => `${JSON.stringify(name.slice(0, 100))}: ${why}\n`);
  const text = lines.join('') + Buffer.from(pastLimits?.base64 ?? '', 'base64').toString();
  return [...kept.filter((file) => file !== pastLimits), artifactOf(OMITTED_ARTIFACT, text)];
}
