import { type ModelFlags, printResult, save } from '@heldout/cli-kit';
import { describeUsage, hasModel, meteredGemini } from '@heldout/cli-kit/models';
import { UsageError } from '@heldout/platform';
import { type Outcome, runArms } from './arms';
import { fitOrbitModels } from './orbit-models';
import { builtIn, modelReasoner, type Reasoner } from './reasoners';
import { describeKepler, keplerPage, type KeplerReport } from './report';
import { TESTS } from './tests';

export interface KeplerFlags extends ModelFlags {
  reasoner?: 'built-in' | 'model';
  attempts: number;
  seed: string;
  out?: string;
  json?: boolean;
}

export async function runKepler(flags: KeplerFlags): Promise<void> {
  const { attempts, seed } = flags;
  const namesModel = Boolean(flags.models ?? flags.record ?? flags.replay);
  if (namesModel && flags.reasoner === 'built-in')
    throw new UsageError('--models, --record and --replay go with a model.');
  const usage = { calls: 0, tokens: 0 };
  const reasoners = new Map<string, Reasoner>();
  if (flags.reasoner !== 'model') reasoners.set('built-in', builtIn);
  if (flags.reasoner === 'model' || (flags.reasoner === undefined && (namesModel || hasModel())))
    reasoners.set('model', modelReasoner(meteredGemini(flags, usage, 'Set it, or HELDOUT_MODEL_URL.')));

  const report: KeplerReport = { attempts, orbitModels: fitOrbitModels(), reasoners: [] };
  for (const [name, reasoner] of reasoners) {
    const tests: Outcome[] = [];
    for (const test of TESTS) tests.push(await runArms(test, reasoner, attempts, seed));
    report.reasoners.push({ reasoner: name, tests });
  }
  const ending = reasoners.has('model')
    ? describeUsage(usage)
    : 'No model was asked. To test one, set GEMINI_API_KEY or HELDOUT_MODEL_URL.';
  printResult(flags, { ...report, usage }, () => `${describeKepler(report)}\n${ending}`);
  if (flags.out !== undefined) await save([keplerPage(report)], flags.out);
}
