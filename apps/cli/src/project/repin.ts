import type { HeldoutClient } from '@heldout/client';
import { isNamed, pinIn } from '@heldout/contracts';
import type { ConfigFile } from '@heldout/evaluators';
import { sameJson } from '@heldout/ledger';
import { type Applied, describeConfigChange } from './apply';
import type { Pins } from './pins';

/** An arena that was opened over the API uses the file's evaluators too, and would be left with no worker. */
export async function repinUndeclared(
  client: HeldoutClient,
  { evaluators, arenas }: ConfigFile,
  pins: Pins,
  dryRun = false,
): Promise<Applied[]> {
  const applied: Applied[] = [];
  for (const { name, config } of await client.arenas()) {
    const spec = evaluators.find(
      (each) => each.name === config['evaluator'] && each.version === config['evaluatorVersion'],
    );
    const evaluatorPin = spec && pins.get(spec.name);
    const isDeclared = arenas.some(({ declared }) => isNamed(name, String(declared['name'])));
    if (evaluatorPin === undefined || isDeclared || sameJson(evaluatorPin, pinIn(config) ?? null)) continue;
    if (!dryRun) await client.changeArena(name, { config: { ...config, evaluatorPin } });
    applied.push({ arena: name, changes: [describeConfigChange(['evaluatorPin'])], notes: [] });
  }
  return applied;
}
