import Sequencer from '@jest/test-sequencer';

/** Files that take minutes, though some are only a few lines long. */
const SLOW =
  /^\/e2e\/(deploy\/)?(cheating|dockerfile|evolve|examples|external|faults|files|power-cut|privacy|search)[./]/;

/** A fresh clone has no timings, so Jest goes by size, and a slow file that came last would run alone. */
export default class SlowFirstSequencer extends Sequencer {
  async sort(tests) {
    const isSlow = ({ path, context }) => SLOW.test(path.slice(context.config.rootDir.length));
    return (await super.sort(tests)).toSorted((a, b) => isSlow(b) - isSlow(a));
  }
}
