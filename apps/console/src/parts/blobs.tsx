import { count, ShortHash, Table } from '@heldout/console-kit';
import type { BlobFile, Strategy } from '@heldout/contracts';
import type { ReactNode } from 'react';

const MOST_ROWS = 200;

interface Column {
  head: string;
  cell: (name: string) => ReactNode;
}

export const hasBlob = ({ blobs = {} }: Strategy, name: string): boolean => Object.hasOwn(blobs, name);

export function BlobList({ blobs }: { blobs: Record<string, BlobFile> }) {
  return (
    <FileTable
      names={Object.keys(blobs)}
      columns={[{ head: 'Size and hash', cell: (name) => <BlobFacts blob={blobs[name]!} /> }]}
    />
  );
}

interface Sides {
  names: string[];
  before: Strategy;
  after: Strategy;
  heads: [before: string, after: string];
}

export function BlobChanges({ names, before, after, heads }: Sides) {
  const columnOf = (head: string, strategy: Strategy) => ({
    head,
    cell: (name: string) => {
      if (hasBlob(strategy, name)) return <BlobFacts blob={strategy.blobs![name]!} />;
      return Object.hasOwn(strategy.files, name) ? 'a text' : 'absent';
    },
  });
  return <FileTable names={names} columns={[columnOf(heads[0], before), columnOf(heads[1], after)]} />;
}

function FileTable({ names, columns }: { names: string[]; columns: Column[] }) {
  if (names.length === 0) return null;
  return (
    <>
      <Table
        label="Files stored by hash"
        rows={names.slice(0, MOST_ROWS)}
        columns={[{ head: 'File', cell: (name) => <bdi>{name}</bdi> }, ...columns]}
      />
      {names.length > MOST_ROWS && (
        <p className="quiet">
          Only the first {MOST_ROWS} of {count(names.length)} are shown.
        </p>
      )}
    </>
  );
}

function BlobFacts({ blob: { hash, bytes, executable } }: { blob: BlobFile }) {
  return (
    <>
      {count(bytes)} bytes{executable && ', executable'} <ShortHash hash={hash} />
    </>
  );
}
