import { Facts, Text } from '@heldout/console-kit';
import type { Strategy } from '@heldout/contracts';
import { shown } from '../words/changes';
import { BlobList } from './blobs';

export function StrategyView({ strategy: { params, files, blobs = {} } }: { strategy: Strategy }) {
  return (
    <>
      <Facts items={Object.entries(params).map(([name, value]) => [name, <code>{shown(value)}</code>])} />
      {Object.entries(files).map(([name, text]) => (
        <details key={name}>
          <summary>{name}</summary>
          <Text label={name}>{text}</Text>
        </details>
      ))}
      <BlobList blobs={blobs} />
    </>
  );
}
