import {
  type Artifact,
  type Details,
  type Evidence,
  pinIn,
  repeatsIn,
  publicVerdict,
  type RegistrationBody,
  type Strategy,
  type VerdictBody,
} from '@heldout/contracts';
import {
  asCounted,
  capsOf,
  classesOf,
  keptIn,
  preferenceIn,
  refereeFor,
  scorePredictions,
  type Standing,
} from '@heldout/decision';
import { canonicalJson, hashJson, hashText } from './hashing';
import { diffStrategies } from './strategy';

export interface FinishedTrial {
  registrationHash: string;
  registration: RegistrationBody;
  /** By the names of `strategyIdsOf`. */
  strategies: Record<string, Strategy>;
  seed: string;
  salt: string;
  /** May run past the stopping case; the receipt keeps only what the rule looked at. */
  evidence: Evidence;
  /** The evidence ends where the cap on evaluations was reached. */
  outOfBudget?: boolean;
  standing?: Standing;
  artifacts?: Artifact[];
  cpuMs?: number;
}

export interface DraftReceipt {
  body: VerdictBody;
  details: Details;
  /** Canonical JSON. */
  evidenceText: string;
  /** It may be signed as it is, but one more recount of the faults might make it a win. */
  wantsRecount?: boolean;
}

/** The strategies that a receipt speaks of: the sides, and the parent where the diff is against it. */
export function strategyIdsOf({ sides, parent }: RegistrationBody): Record<string, string> {
  return parent === undefined || 'champion' in sides ? sides : { ...sides, parent };
}

/** A receipt is a pure function of its trial. The gate signs this, and a verifier computes it again. */
export function draftReceipt(trial: FinishedTrial): DraftReceipt {
  const { registration, strategies, artifacts, cpuMs } = trial;
  const { purpose, proposalId, sides, rule, domain, alpha, guarantee, predictions, claim, way } =
    registration;
  const { control, treatment, champion = control, parent, challenger = treatment } = strategies;
  const whole = refereeFor(rule).judge(registration, trial.evidence, trial);
  const { verdict, displaced, wantsRecount, ...judgement } = whole;
  const evidence = trial.evidence.slice(0, judgement.cases);
  const evidenceText = canonicalJson(evidence);
  const counted = asCounted(evidence, judgement.faults);
  const caps = capsOf(registration, counted);
  const kept = keptIn(evidence);
  const preference = preferenceIn(evidence);
  const classes = classesOf(registration, counted);
  const repeats = repeatsIn(registration.config);
  const details = {
    ...judgement,
    ...(way && { metric: registration.metrics[0]!.name }),
    ...(caps && { caps }),
    ...(kept && { kept }),
    ...(preference && { preference }),
    ...(classes && { classes }),
    ...(repeats > 1 && { repeats }),
    ...(predictions && { predictions: scorePredictions(registration, counted, whole) }),
    ...(artifacts && { artifacts }),
    ...(cpuMs !== undefined && { cpuMs }),
    salt: trial.salt,
    seed: trial.seed,
    alpha,
    evidenceHash: hashText(evidenceText),
  };
  const evaluatorPin = pinIn(registration.config);
  const body = {
    purpose,
    registration: trial.registrationHash,
    ...(claim && { claim }),
    proposalId,
    sides,
    diff: diffStrategies(champion ?? parent ?? challenger!, challenger!),
    ...(registration.commit && { commit: registration.commit }),
    ...(displaced && { displaced }),
    verdict: publicVerdict(registration, verdict),
    ...(way && { way }),
    rule,
    domain,
    ...(evaluatorPin && { evaluatorPin }),
    ...(guarantee && { guarantee }),
    detailsHash: hashJson(details),
  };
  return { body, details, evidenceText, ...(wantsRecount && { wantsRecount }) };
}
