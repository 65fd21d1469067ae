import {
  type Entry,
  type Evidence,
  fullVerdictOf,
  type Judgement,
  publicVerdict,
  type Receipt,
  type RegistrationBody,
} from '@heldout/contracts';
import { asCounted, capsOf, knowsRule, refereeFor, scorePredictions } from '@heldout/decision';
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
        isSealed(registration) &&
        registration.hash === body.registration &&
        registration.seq < receipt.seq &&
        plan.commit === body.commit,
    ),
    check(
      'Its scores are the signed ones, from the registered seed.',
      scored &&
        (() =>
          hashJson(scored.details) === body.detailsHash &&
          hashJson(scored.evidence) === scored.details.evidenceHash &&
          hashText(scored.details.seed) === plan.seedHash),
    ),
    ...ruleChecks(receipt, plan, scored?.evidence),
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

/** A deterministic design is placed against other receipts, which are not at hand, so that part is left unchecked. */
function ruleChecks(receipt: Receipt, plan: RegistrationBody, evidence: Evidence | undefined): Check[] {
  const { details } = receipt;
  const restsOnOthers = plan.purpose === 'frontier' && !!plan.deterministic;
  const isRanked = restsOnOthers && ['frontier', 'dominated'].includes(fullVerdictOf(receipt));
  const given = (holds: (cases: Evidence) => boolean) =>
    evidence && knowsRule(plan.rule) ? () => holds(evidence) : undefined;
  const judged = (cases: Evidence) =>
    refereeFor(plan.rule).judge(plan, cases, {
      outOfBudget: details!.reason === 'out-of-budget',
      standing: restsOnOthers ? { members: [], parent: details!.means['parent'] } : undefined,
    });
  const checks = [
    isRanked
      ? check(
          'Its own scores are those of its run, which was feasible.',
          given((cases) => isPlaceable(receipt, judged(cases))),
        )
      : check(
          'The rule gives this verdict from those scores.',
          given((cases) => followsFrom(receipt, plan, judged(cases))),
        ),
    plan.metrics.some(({ clip }) => clip) &&
      check(
        "Its caps' counts and uncapped means follow from the signed scores.",
        given(
          (cases) => hashJson(capsOf(plan, asCounted(cases, details!.faults))) === hashJson(details!.caps),
        ),
      ),
    plan.predictions &&
      check(
        "Its predictions' outcomes follow from the signed scores.",
        given(
          (cases) =>
            hashJson(scorePredictions(plan, asCounted(cases, details!.faults), judged(cases))) ===
            hashJson(details!.predictions),
        ),
      ),
    isRanked && check('Its place follows from the other members. That takes the whole ledger.', undefined),
    restsOnOthers &&
      plan.parent !== undefined &&
      check("Its parent's scores are those of the parent's receipt. That takes the whole ledger.", undefined),
  ];
  return checks.filter((each) => !!each);
}

type Ruling = Judgement & { displaced?: string[] };

/** On an empty frontier, any feasible design takes a place. */
function isPlaceable({ details }: Receipt, { verdict, cases, means, gain }: Ruling): boolean {
  return verdict === 'frontier' && hashJson({ ...details, cases, means, gain }) === hashJson(details);
}

function followsFrom({ body, details }: Receipt, plan: RegistrationBody, ruling: Ruling): boolean {
  const { verdict, displaced = [], ...judgement } = ruling;
  return (
    publicVerdict(plan, verdict) === body.verdict &&
    hashJson(displaced) === hashJson(body.displaced ?? []) &&
    hashJson({ ...details, ...judgement }) === hashJson(details)
  );
}
