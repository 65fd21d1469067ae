import { isContender } from '@heldout/contracts';
import { rowOrderOf } from '../../runs/state/row-order';
import type { Sharding } from '../../runs/state/run';
import { TrialCounter } from './trial-counter';
import { registrationOf } from './trial-rows';

/** How a trial's cases are queued and counted, whatever its kind. */
export const TRIAL_SHARDING: Sharding = {
  mayStopEarly: true,
  split: 'trial',
  outlivesItsConfig: false,
  givesUpSoon: false,
  keepsOrderOfFile: () => false,

  /** A frontier trial keeps the artifacts of its challenger's first case. Private cases never give any. */
  jobTerms({ sideNames, frontier, caseSetId }, firstCase) {
    const keepsArtifacts = frontier && caseSetId === null && firstCase === 0;
    return {
      contender: sideNames.findIndex(isContender),
      artifactCells: keepsArtifacts ? [sideNames.indexOf('challenger')] : undefined,
    };
  },

  async counterOf(db, trial) {
    return new TrialCounter(await registrationOf(db, trial), trial.sideNames, await rowOrderOf(db, trial));
  },
};
