import { ModelNames } from '@heldout/platform';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumber } from '../arguments';

export interface ModelFlags {
  models?: string[];
  maxTokens?: number;
  record?: string;
  replay?: string;
}

export const modelsOption = (settingName: string): Option =>
  new Option('--models <A,B,…>', `models, tried in order (default: ${settingName})`).argParser((text) => {
    const { data, error } = ModelNames.safeParse(text);
    if (error) throw new InvalidArgumentError(`It ${error.issues[0]!.message}.`);
    return data;
  });

export function withModelFlags(command: Command): Command {
  return command
    .addOption(modelsOption('HELDOUT_MODELS'))
    .option('--max-tokens <n>', 'make no call that could take the total past this', wholeNumber(0, 1e12))
    .option('--record <file>', 'append every call and its reply to a file')
    .addOption(
      new Option('--replay <file>', 'take the replies from such a file; needs no key').conflicts('record'),
    );
}
