import {
  type Call,
  chatWire,
  Gemini,
  type GeminiOptions,
  recording,
  replaying,
  sdkWire,
} from '@heldout/gemini';
import { type Log, requiredSetting, setting, UsageError } from '@heldout/platform';
import { count, counted } from '@heldout/wording';
import { z } from 'zod';
import { printError } from '../output/print';
import type { ModelFlags } from './model-flags';

export const ModelUsage = z.object({
  calls: z.int().min(0),
  tokens: z.int().min(0),
  atStake: z.int().min(0).optional().describe('The worst case of a call that has not ended.'),
});
export type ModelUsage = z.infer<typeof ModelUsage>;

type ModelsSetting = 'HELDOUT_MODELS' | 'HELDOUT_AUDITOR_MODELS';
type LiveModels = Pick<GeminiOptions, 'wire' | 'models' | 'keyName'>;

export const hasModel = (): boolean =>
  (setting('HELDOUT_MODEL_URL') ?? setting('GEMINI_API_KEY')) !== undefined;

/** The address that HELDOUT_MODEL_URL names, or else Gemini. `hint` says what to do with neither. */
export function liveModels(names: ModelsSetting, given?: string[], hint = ''): LiveModels {
  const url = setting('HELDOUT_MODEL_URL');
  const timeoutMs = setting('HELDOUT_MODEL_TIMEOUT_MS');
  const models = given ?? setting(names);
  if (url === undefined) {
    const apiKey = requiredSetting('GEMINI_API_KEY', hint);
    return { wire: sdkWire({ apiKey, baseUrl: setting('GEMINI_BASE_URL'), timeoutMs }), models };
  }
  if (!given && !namesModels(names))
    throw new UsageError(`HELDOUT_MODEL_URL is set, so name its models with --models or ${names}.`);
  return {
    wire: chatWire({ url, apiKey: setting('HELDOUT_MODEL_KEY'), timeoutMs }),
    models,
    keyName: 'HELDOUT_MODEL_KEY',
  };
}

/** For a server, which does without a model if it has none, or has an address but no names. */
export function serversModels(names: ModelsSetting, log: Log, given?: string[]): LiveModels | undefined {
  if (setting('HELDOUT_MODEL_URL') === undefined || given || namesModels(names))
    return hasModel() ? liveModels(names, given) : undefined;
  log.warn(`HELDOUT_MODEL_URL is set but ${names} is not, so no model is called for it`);
  return undefined;
}

/** The defaults are Gemini's, and mean nothing elsewhere. */
const namesModels = (names: ModelsSetting) => Boolean(process.env[names]?.trim());

/** Adds each call to `usage`, and reports it on standard error. `hint` says what to do without a key. */
export function meteredGemini(
  flags: ModelFlags,
  usage: ModelUsage,
  hint: string,
  onChange?: () => void,
): Gemini {
  const source = flags.replay
    ? { wire: replaying(flags.replay, usage.calls), models: flags.models ?? setting('HELDOUT_MODELS') }
    : liveModels('HELDOUT_MODELS', flags.models, hint);
  return new Gemini({
    ...source,
    wire: flags.record ? recording(source.wire, flags.record) : source.wire,
    tokensLeft: () => (flags.maxTokens ?? Infinity) - usage.tokens,
    onSend(mostTokens) {
      usage.atStake = mostTokens;
      onChange?.();
    },
    onCall(call) {
      delete usage.atStake;
      usage.calls++;
      usage.tokens += call.tokens.input + call.tokens.output;
      onChange?.();
      printError(describeCall(call));
    },
  });
}

function describeCall({ model, outcome, detail, tokens }: Call): string {
  return `  ${model}: ${outcome}${detail ? ` (${detail})` : ''}, ${count(tokens.input)} tokens in and ${count(tokens.output)} out`;
}

export const describeUsage = ({ calls, tokens }: ModelUsage): string =>
  `${counted(calls, 'call')} to a model took ${counted(tokens, 'token')}.`;
