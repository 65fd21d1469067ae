import { counted, signed, to, useMetricLabel } from '@heldout/console-kit';
import { type Arena, casesIn, type Digest } from '@heldout/contracts';
import { Link } from 'wouter';

export function PrivateSet({ arena, digest }: { arena: Arena; digest: Digest }) {
  const { wear, trialsLeft } = arena.budget;
  const left =
    trialsLeft === 0
      ? 'It is retired.'
      : trialsLeft !== null && `It retires after ${counted(trialsLeft, 'more trial')}.`;
  return (
    <>
      <Link href={to.sets(arena.name)}>{counted(casesIn(arena.caseSets.cases!), 'case')}</Link>, worn by{' '}
      {counted(wear?.trials ?? 0, 'trial')} and {counted(wear?.promotions ?? 0, 'promotion')}. {left}{' '}
      {digest.detectable && <Detectable metric={arena.metrics[0]!.name} {...digest.detectable} />}
    </>
  );
}

function Detectable({
  metric,
  smallestGain: gain,
  spreadFrom,
}: NonNullable<Digest['detectable']> & { metric: string }) {
  const label = useMetricLabel();
  if (gain === null) return <strong>It can no longer detect any gain.</strong>;
  return (
    <>
      It can still detect a gain of about {signed(Number(gain.toPrecision(2)), String)} in {label(metric)}, if
      the two sides differ{' '}
      {spreadFrom ? (
        <Link href={to.receipt(spreadFrom)}>as they did in a recent trial</Link>
      ) : (
        'as pass/fail scores usually do'
      )}
      .
    </>
  );
}

export function Reserve({ digest: { arena, sets } }: { digest: Digest }) {
  const reserve = sets.find(({ role }) => role === 'reserveCases');
  if (!reserve) return 'There is none, so no promotion can be confirmed or replicated.';
  return (
    <>
      <Link href={to.sets(arena)}>{counted(casesIn(reserve), 'case')}</Link>,{' '}
      {reserve.status === 'in-use' ? 'unused. It serves one confirmation or replication.' : 'used up.'}
    </>
  );
}
