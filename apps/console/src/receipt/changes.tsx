import { at, Empty, Loaded, Table, Text, useApi } from '@heldout/console-kit';
import type { StoredStrategy, Strategy, StrategyDiff } from '@heldout/contracts';
import { structuredPatch } from 'diff';
import { type ComponentProps, useMemo } from 'react';
import { BlobChanges, hasBlob } from '../parts/blobs';
import { shown } from '../words/changes';

const MOST_LINES = 2000;
const DIFF_TIMEOUT_MS = 300;

interface Props {
  diff: StrategyDiff;
  /** The ids of the two strategies. */
  from: string;
  to: string;
  /** What to call the first. */
  before: string;
  after?: string;
}

export function Changes({
  diff,
  from: earlier,
  to: later,
  before: head,
  after: laterHead = 'Challenger',
}: Props) {
  const knobs = Object.entries(diff.params);
  const files = Object.keys(diff.files);
  const pathOf = (id: string) => (files.length > 0 ? at`/v1/strategies/${id}` : undefined);
  const original = useApi<StoredStrategy>(pathOf(earlier), { isFixed: true });
  const challenger = useApi<StoredStrategy>(pathOf(later), { isFixed: true });
  return (
    <>
      {knobs.length + files.length === 0 && <Empty>Nothing was changed.</Empty>}
      {knobs.length > 0 && (
        <Table
          label="Knobs"
          rows={knobs}
          columns={[
            { head: 'Knob', cell: ([name]) => name },
            { head, cell: ([, { from }]) => <code>{shown(from)}</code> },
            { head: laterHead, cell: ([, { to }]) => <code>{shown(to)}</code> },
          ]}
        />
      )}
      {files.length > 0 && (
        <Loaded query={original}>
          {(before) => (
            <Loaded query={challenger}>
              {(after) => (
                <FileChanges names={files} before={before} after={after} heads={[head, laterHead]} />
              )}
            </Loaded>
          )}
        </Loaded>
      )}
    </>
  );
}

const textIn = ({ files }: Strategy, name: string) => (Object.hasOwn(files, name) ? files[name] : undefined);

function FileChanges({ names, ...sides }: ComponentProps<typeof BlobChanges>) {
  const { before, after } = sides;
  const isBlob = (name: string) => hasBlob(before, name) || hasBlob(after, name);
  return (
    <>
      {names
        .filter((name) => !isBlob(name))
        .map((name) => (
          <FileChange key={name} name={name} before={textIn(before, name)} after={textIn(after, name)} />
        ))}
      <BlobChanges names={names.filter(isBlob)} {...sides} />
    </>
  );
}

function FileChange({ name, before, after }: { name: string; before?: string; after?: string }) {
  const lines = useMemo(() => diffLines(before ?? '', after ?? ''), [before, after]);
  return (
    <details open={after !== undefined}>
      <summary>
        <bdi>{name}</bdi>{' '}
        <span className="tag">
          {before === undefined ? 'added' : after === undefined ? 'removed' : 'edited'}
        </span>
      </summary>
      <Text label={`Changes to ${name}`}>
        {lines.slice(0, MOST_LINES).map((line, index) => (
          <span
            key={index}
            className={{ '+': 'line added', '-': 'line removed', '@': 'line quiet' }[line[0]!] ?? 'line'}
          >
            {line}
          </span>
        ))}
      </Text>
      {lines.length > MOST_LINES && <p className="quiet">Only the first {MOST_LINES} lines are shown.</p>}
    </details>
  );
}

/** Two texts that are too unlike to compare quickly are shown whole. */
function diffLines(before: string, after: string): string[] {
  const patch = structuredPatch('', '', before, after, '', '', {
    timeout: DIFF_TIMEOUT_MS,
    stripTrailingCr: true,
  });
  const marked = (mark: string, text: string) => text.split(/\r?\n/).map((line) => mark + line);
  if (!patch) return [...marked('-', before), ...marked('+', after)];
  if (patch.hunks.length === 0) return ['@@ no line differs, apart from its ending'];
  return patch.hunks.flatMap(({ newStart, lines }) => [
    `@@ line ${newStart}`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
}
