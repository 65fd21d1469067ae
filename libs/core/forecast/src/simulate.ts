import { casesToWatch } from '@heldout/decision';
import { RandomStream } from '@heldout/scoring';
import type { Gains } from './gains';
import { capTakesWin, type Watched } from './run-cap-check';
import { comparisonRunner } from './run-comparison';
import { guardrailRunner } from './run-guardrail';
import type { ComparisonEnding, Ending, GuardrailModel, RunTrial, Terms } from './trial-model';

export interface Simulation {
  promoted: number;
  meanCases: number;
}

interface Settled extends ComparisonEnding {
  watched: Watched;
}

export function simulate(run: RunTrial, trials: number): Simulation {
  let promotions = 0;
  let cases = 0;
  for (let trial = 0; trial < trials; trial++) {
    const ending = run(trial);
    if (ending.verdict === 'promoted') promotions += 1;
    cases += ending.cases;
  }
  return { promoted: promotions / trials, meanCases: cases / trials };
}

/**
 * Whole trials, for any gains in the primary metric. Each comparison runs alone, so that a rare slice keeps all
 * of its cases when a long trial is shortened. Their endings are then put together in the rule's order.
 */
export function trialsUnder(terms: Terms, guardrails: GuardrailModel[]): (primary: Gains) => RunTrial {
  const runners = guardrails.map((model, index) => ({
    watched: { ...model, margin: -model.maxDrop },
    run: guardrailRunner(terms, model, `guardrail${index}`),
  }));
  const capWait = terms.capped ? casesToWatch(terms, terms) : 0;

  const endingsUnder = (rule: GuardrailModel['rule'], trial: number, due: number): Settled[] =>
    runners
      .filter(({ watched }) => watched.rule === rule)
      .map(({ watched, run }) => ({ watched, ...run(trial, due) }));

  function settle(trial: number, primary: Settled): Ending {
    const bets = endingsUnder('sequential', trial, primary.cases);
    const refusedAt = Math.min(
      ...bets.filter(({ verdict }) => verdict === 'refused').map(({ cases }) => cases),
    );
    if (primary.verdict !== 'promoted' && primary.cases < refusedAt) return primary;
    if (refusedAt < Infinity) return { verdict: 'refused', cases: refusedAt };

    const due = Math.max(primary.cases, capWait, ...bets.map(({ cases }) => cases));
    const all = [primary, ...bets, ...endingsUnder('fixed', trial, due)];
    const cases = Math.max(due, ...all.map(({ cases }) => cases));
    const obstacle = all.find(({ verdict }) => verdict !== 'promoted');
    if (obstacle || !terms.capped) return { verdict: obstacle?.verdict ?? 'promoted', cases };

    const random = new RandomStream('plan', `caps/${trial}`);
    const isTaken = all.some((won) => capTakesWin(won.watched, won, cases, random));
    return { verdict: isTaken ? 'refused' : 'promoted', cases };
  }

  return (gains) => {
    const compare = comparisonRunner(terms, gains);
    const watched = { gains, margin: terms.policy.margin, share: 1 };
    return (trial) => settle(trial, { watched, ...compare(new RandomStream('plan', `primary/${trial}`)) });
  };
}
