import type { Entry, Evidence, Receipt, RegistrationBody } from '@heldout/contracts';
import { judge, knowsRule } from '@heldout/decision';
import { ed25519 } from '@noble/curves/ed25519.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import canonicalize from 'canonicalize';

// The browser's own cryptography is missing from a page served over plain HTTP, as on many private networks.

/** What an Ed25519 public key in SPKI starts with. */
const SPKI_PREFIX = '302a300506032b6570032100';

export interface Bundle {
  /** The receipt that was asked for. */
  id: string;
  receipt: Receipt;
  registration: Entry;
  evidence?: Evidence;
}

export interface Check {
  claim: string;
  outcome: 'passed' | 'failed' | 'skipped';
}

const hashText = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));
const hashJson = (value: unknown) => hashText(canonicalize(value)!);
const fromBase64 = (text: string) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

export function publicKeysIn(pem: string): Uint8Array[] {
  const blocks = [...pem.matchAll(/-----BEGIN PUBLIC KEY-----([A-Za-z0-9+/\s]{59,}=)\s*-----END/g)];
  return blocks
    .map(([, base64]) => fromBase64(base64!.replace(/\s/g, '')))
    .filter((der) => der.length === 44 && bytesToHex(der).startsWith(SPKI_PREFIX))
    .map((der) => der.slice(-32));
}

/** Everything about one receipt that needs neither the rest of the ledger nor running its cases again. */
export function checkReceipt({ id, receipt, registration, evidence }: Bundle, keys: Uint8Array[]): Check[] {
  const { body, details, audits } = receipt;
  const plan = registration.body as RegistrationBody;
  const isSealed = (entry: Entry) => hasItsHash(entry) && isSigned(entry, keys);
  const scored = details && evidence && { details, evidence };
  return [
    check('Its contents match its hash.', () => hasItsHash(receipt) && receipt.hash === id),
    check('The key signed that hash.', () => isSigned(receipt, keys)),
    check(
      'Its plan was registered and signed before it.',
      () =>
        isSealed(registration) && registration.hash === body.registration && registration.seq < receipt.seq,
    ),
    check(
      'Its scores are the signed ones, from the registered seed.',
      scored &&
        (() =>
          hashJson(scored.details) === body.detailsHash &&
          hashJson(scored.evidence) === scored.details.evidenceHash &&
          hashText(scored.details.seed) === plan.seedHash),
    ),
    check(
      'The rule gives this verdict from those scores.',
      scored && knowsRule(plan.rule) ? () => followsFrom(receipt, plan, scored.evidence) : undefined,
    ),
    check(
      'Its audits are signed, and are of this receipt.',
      audits.length > 0
        ? () =>
            audits.every(
              (audit) =>
                isSealed(audit) &&
                audit.body.receipt === id &&
                (!audit.details || hashJson(audit.details) === audit.body.detailsHash),
            )
        : undefined,
    ),
  ];
}

/** Altered data can be malformed too, which is just as much a failure. */
function check(claim: string, holds: (() => boolean) | undefined): Check {
  if (!holds) return { claim, outcome: 'skipped' };
  try {
    return { claim, outcome: holds() ? 'passed' : 'failed' };
  } catch {
    return { claim, outcome: 'failed' };
  }
}

function hasItsHash({ v, arena, seq, prev, kind, at, body, keyId, hash }: Entry): boolean {
  return hashJson({ v, arena, seq, prev, kind, at, body, keyId }) === hash;
}

function isSigned({ hash, signature }: Entry, keys: Uint8Array[]): boolean {
  return keys.some((key) => ed25519.verify(fromBase64(signature), utf8ToBytes(hash), key, { zip215: false }));
}

function followsFrom({ body, details }: Receipt, plan: RegistrationBody, evidence: Evidence): boolean {
  const { verdict, ...judgement } = judge(plan, evidence, {
    outOfBudget: details!.reason === 'out-of-budget',
  });
  const expected =
    plan.purpose === 'confirmation' ? (verdict === 'promoted' ? 'confirmed' : 'unconfirmed') : verdict;
  return expected === body.verdict && hashJson({ ...details, ...judgement }) === hashJson(details);
}
