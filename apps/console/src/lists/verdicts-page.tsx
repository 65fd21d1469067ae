import { CALM_MS, Loaded, Page, useArena, useChoices } from '@heldout/console-kit';
import { ReceiptList } from '../arena/receipt-list';
import { SinceNote } from './since-note';

export function VerdictsPage({ name }: { name: string }) {
  const since = useChoices()[0].get('since');
  return (
    <Page title="Verdicts" under={name}>
      <SinceNote />
      <Loaded query={useArena(name, CALM_MS)}>
        {(arena) => <ReceiptList arena={arena} since={since} />}
      </Loaded>
    </Page>
  );
}
