import { ArenaHere, count, counted, Facts, to, When } from '@heldout/console-kit';
import { type Arena, type Digest, hasFrontier } from '@heldout/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { PrivateSet, Reserve } from './sets';
import { Wins } from './wins';

const callsIn = ({ calls }: Digest) => (calls ? (calls.trials ?? 0) + calls.practice : 0);

export function needsSomeone({ failed, failedEarlier, openDissents, sets }: Digest): boolean {
  const isRetired = sets.some(({ role, status }) => role === 'cases' && status !== 'in-use');
  return isRetired || failed + failedEarlier + openDissents > 0;
}

export function isWorthALook(digest: Digest): boolean {
  const { verdicts, won, cancelled } = digest;
  return needsSomeone(digest) || verdicts + won + cancelled + callsIn(digest) > 0;
}

export function ArenaDigest({ arena, digest }: { arena: Arena; digest: Digest }) {
  const { name } = arena;
  const { since, verdicts, won, failed, failedEarlier, cancelled, openDissents } = digest;
  const wonInWords = hasFrontier(arena.policy)
    ? `${count(won)} joined the frontier`
    : counted(won, 'promotion');
  const counts: [total: number, words: string, address: string, tone?: string][] = [
    [won, wonInWords, to.verdicts(name, { show: 'won', since }), 'good'],
    [verdicts, counted(verdicts, 'verdict'), to.verdicts(name, { since })],
    [failed, `${count(failed)} failed`, to.proposals(name, { status: 'failed', since }), 'bad'],
    [cancelled, `${count(cancelled)} cancelled`, to.proposals(name, { status: 'cancelled', since })],
    [openDissents, counted(openDissents, 'open dissent'), to.verdicts(name, { show: 'open-dissent' }), 'bad'],
  ];
  const facts: [string, ReactNode][] = [
    ['Grader calls', digest.calls && <Calls digest={digest} />],
    ['Private set', arena.caseSets.cases && <PrivateSet arena={arena} digest={digest} />],
    ['Reserve', arena.caseSets.cases && <Reserve digest={digest} />],
    [
      'Still waiting',
      failedEarlier > 0 && (
        <>
          {counted(failedEarlier, 'proposal')} that failed earlier can be retried or cancelled.{' '}
          <Link href={to.proposals(name, { status: 'failed' })}>See every failure</Link>
        </>
      ),
    ],
  ];
  return (
    <ArenaHere value={name}>
      <p className="row">
        {counts.map(([total, words, address, tone = '']) => (
          <Link key={address} className={`count ${total > 0 ? tone : 'none'}`} href={address}>
            {words}
          </Link>
        ))}
        <span className="quiet">
          since <When at={since} />
        </span>
      </p>
      {won > 0 && <Wins arena={name} since={since} total={won} version={arena.head.seq} />}
      <Facts items={facts.filter(([, value]) => Boolean(value))} />
    </ArenaHere>
  );
}

function Calls({ digest }: { digest: Digest }) {
  const { trials, practice, isPartial } = digest.calls!;
  return (
    <>
      {callsIn(digest) > 0 && 'At most '}
      <Link href={to.calls(digest.arena, { since: digest.since })}>{counted(callsIn(digest), 'call')}</Link>
      {trials === null
        ? ' in practice. Those of trials are hidden from this token.'
        : `: ${count(trials)} in trials, and ${count(practice)} in practice.`}
      {isPartial && ' That leaves out any by sweeps that have since been deleted.'}
    </>
  );
}
