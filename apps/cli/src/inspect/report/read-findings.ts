import { ClaimHistory, recordOf } from '@heldout/claims';
import type { ClaimRecord, Details, Entry, VerdictBody } from '@heldout/contracts';
import { visitVerified } from '../ledger/verified-lines';

export type Cited = Entry & { details?: Details };

export interface Findings {
  arena: string;
  claims: ClaimRecord[];
  /** The receipts of proposals, which belong to no claim. */
  receipts: (Cited & { body: VerdictBody })[];
  /** The entry that promoted a check, by the check's receipt. */
  promotions: Map<string, Cited>;
  /** Every entry that a number can link to, in order. */
  entries: Cited[];
}

export async function readFindings(bytes: AsyncIterable<Uint8Array>): Promise<Findings> {
  const steps = new Map<string, Cited[]>();
  const findings: Findings = { arena: '', claims: [], receipts: [], promotions: new Map(), entries: [] };
  await visitVerified(bytes, (line) => {
    if (line.type !== 'entry') return;
    // The evidence has been checked against the details, and can be megabytes.
    const { type, evidence, ...entry } = line as typeof line & { evidence?: unknown };
    const { kind, body, hash } = entry;
    findings.arena = entry.arena;
    if (kind === 'claim') steps.set(hash, []);
    const own = steps.get(kind === 'claim' ? hash : String(body['claim']));
    if (own) own.push(entry);
    else if (kind === 'verdict') findings.receipts.push(entry as Findings['receipts'][number]);
    else if (kind === 'promotion') findings.promotions.set(String(body['receipt']), entry);
    else return;
    findings.entries.push(entry);
  });
  return { ...findings, claims: [...steps.values()].map((entries) => recordOf(ClaimHistory.of(entries))) };
}
