import { DEFAULT_POLICY, EXPORT_FORMAT, patchPolicy } from '@heldout/contracts';
import { currentRule, trialAlpha } from '@heldout/decision';
import { sealEntry, successionHash } from '../entry';
import { hashText } from '../hashing';
import { SigningKey } from '../keys';
import { draftReceipt } from '../receipt';
import { identify } from '../strategy';

export const gateKey = new SigningKey(SigningKey.generatePem());
export const otherKey = new SigningKey(SigningKey.generatePem());

const by = { id: 't', name: 'tester' };
const domain = { name: 'scripted', version: 1 };
const metrics = [{ name: 'score', direction: 'max', min: 0, max: 1 }];

export const setOf = (name) => ({ name, hash: hashText(name), size: 60, slices: {} });

export function evidenceFor(challengerScore, cases = 60) {
  const side = (score) => ({ status: 'ok', metrics: { score } });
  return Array.from({ length: cases }, (_, index) => ({
    case: index,
    slice: null,
    sides: { champion: side(0.5), challenger: side(challengerScore) },
  }));
}

/** Writes the lines that an honest gate would export. */
export class ScriptedLedger {
  lines = [];
  head = null;
  trials = 0;
  key = gateKey;
  champions = [identify({ params: { n: 0 }, files: {} })];
  policy = patchPolicy(DEFAULT_POLICY, { maxCases: 60 });

  constructor() {
    this.append(
      'arena',
      { domain, description: '', config: {}, policy: this.policy, champion: this.champion.id, by },
      this.champion,
    );
  }

  get champion() {
    return this.champions.at(-1);
  }

  append(kind, body, strategy, beside) {
    if (strategy) this.lines.push({ type: 'strategy', ...strategy });
    this.head = sealEntry(this.head, { arena: 'a', kind, at: '2026-01-01T00:00:00.000Z', body }, this.key);
    this.lines.push({ type: 'entry', ...this.head, ...beside });
    return this.head;
  }

  adopt(changes) {
    this.append('policy', { policy: (this.policy = { ...this.policy, ...changes }), by });
    return this;
  }

  load(caseSets) {
    this.append('config', { config: {}, caseSets, by });
    return this;
  }

  register(overrides) {
    const trialNumber = ++this.trials;
    const { champion, policy } = this;
    const challenger = identify({ params: { n: trialNumber }, files: { 'notes.txt': 'é\n' } });
    const seed = hashText(`seed ${trialNumber}`);
    const registration = {
      ...{
        purpose: 'promotion',
        trialId: `t${trialNumber}`,
        trialNumber,
        proposalId: `p${trialNumber}`,
        by,
        hypothesis: null,
      },
      ...{
        sides: { champion: champion.id, challenger: challenger.id },
        domain,
        config: {},
        seedHash: hashText(seed),
      },
      ...{
        rule: currentRule(policy.rule),
        policy,
        alpha: trialAlpha(policy, trialNumber),
        metrics,
        slices: {},
      },
      ...(typeof overrides === 'function' ? overrides({ challenger: challenger.id }) : overrides),
    };
    const registrationHash = this.append('registration', registration, challenger).hash;
    return { registrationHash, registration, strategies: { champion, challenger }, seed, salt: 'salt' };
  }

  /** `scores` is the evidence, or the challenger's score on every case. */
  decide(trial, scores, forge = (receipt) => receipt) {
    const draft = draftReceipt({ ...trial, evidence: Array.isArray(scores) ? scores : evidenceFor(scores) });
    const { body, details, evidenceText } = forge(draft);
    this.append('verdict', body, undefined, { details, evidence: JSON.parse(evidenceText) });
    if (body.verdict === 'promoted') this.champions.push(trial.strategies.challenger);
    return this;
  }

  play(step) {
    if (step === 'promoted') this.decide(this.register(), 1);
    if (step === 'refused') this.decide(this.register(), 0);
    if (step === 'inconclusive') this.decide(this.register(), 0.53);
    if (step === 'abandoned')
      this.append('abandonment', {
        registration: this.register().registrationHash,
        proposalId: 'p',
        cause: 'cancelled',
      });
    if (step === 'policy') this.adopt({ margin: this.policy.margin + 0.001 });
    if (step === 'rollback' && this.champions.length > 1) this.rollBackTo(this.champions.at(-2));
    return this;
  }

  rotateTo(successor, prover = successor) {
    const { keyId, publicKeyPem } = successor.verifying;
    this.append('key', { keyId, publicKeyPem, proof: prover.sign(successionHash('a', this.head.hash)), by });
    this.key = successor;
    return this;
  }

  rollBackTo(strategy) {
    this.append('rollback', { from: this.champion.id, champion: strategy.id, reason: null, by }, strategy);
    this.champions.push(strategy);
    return this;
  }
}

export const STEPS = ['promoted', 'refused', 'inconclusive', 'abandoned', 'policy', 'rollback'];

export const ledgerOf = (...steps) => steps.reduce((ledger, step) => ledger.play(step), new ScriptedLedger());

/** The header is made to agree with the lines, as a forger's would. */
export function fileOf(lines, keys = [gateKey]) {
  const { seq = 0, hash = hashText('') } = lines.findLast(({ type }) => type === 'entry') ?? {};
  const header = {
    type: 'header',
    ...EXPORT_FORMAT,
    arena: 'a',
    head: { seq, hash },
    keys: keys.map(({ verifying }) => verifying),
  };
  return [header, ...lines].map((line) => JSON.stringify(line));
}
