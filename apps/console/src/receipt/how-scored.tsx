import { Card, Table } from '@heldout/console-kit';
import type { Receipt } from '@heldout/contracts';
import { howScored } from '@heldout/wording/how-scored';

export function HowScoredCard({ receipt: { body, details } }: { receipt: Receipt }) {
  const notes = howScored(body, details);
  if (notes.length === 0) return null;
  return (
    <Card title="How it was scored">
      <Table
        label="How it was scored"
        rows={notes}
        columns={[
          { head: 'About', cell: ({ label }) => label },
          { head: 'Note', cell: ({ text }) => text },
        ]}
      />
    </Card>
  );
}
