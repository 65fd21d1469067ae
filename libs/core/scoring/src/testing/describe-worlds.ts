import { Discovery, type JsonObject } from '@heldout/contracts';
import { expect, it } from '@jest/globals';
import type { Worlds } from '../domain';
import { discoverySeed, type WorldStep } from '../practice-world';

const SEED = discoverySeed('domain-suite');

/** What the gate takes for granted of a domain's worlds. */
export function describeWorlds<Config extends JsonObject>(worlds: Worlds<Config>, config: Config): void {
  const { kind } = worlds;
  // As the gate does, for each request.
  const open = () => worlds.open(config, SEED);

  it('leaves the gate its own names in a step, a route and a discovery', () => {
    const fields = [...kind.steps, kind.model].flatMap(({ body }) => Object.keys(body.shape));

    expect(fields.filter((field) => ['id', 'kind'].includes(field))).toEqual([]);
    expect(kind.steps.map(({ route }) => route)).not.toContain('model');
    expect(Object.keys(kind.state.shape).filter((field) => field in Discovery.shape)).toEqual([]);
  });

  it('can be explored by its own examples, with replies that suit its schemas and never vary', () => {
    const examples = open().examples();
    const steps: WorldStep[] = [];
    for (const example of examples.slice(0, -1)) {
      const { name, body, reply } = kind.steps.find(({ route }) => route === example.route)!;
      const step = { kind: name, ...body.parse(example.body) };
      open().checkStep(step, steps);
      expect(reply.parse(open().answer(step, steps))).toEqual(open().answer(step, steps));
      steps.push(step);
    }

    const model = kind.model.body.parse(examples.at(-1)!.body);
    open().checkModel(model, steps);
    for (const handedIn of [null, model])
      expect(kind.state.parse(open().state(steps, handedIn))).toEqual(open().state(steps, handedIn));
    for (const row of open().hypothesisRows(steps, model))
      expect(row).toHaveLength(kind.hypothesisColumns.length);
  });

  it('can be looked up', () => {
    expect(kind.view.safeParse(open().view(kind.viewQuery.parse({}))).error).toBeUndefined();
    expect(kind.truth.safeParse(open().truth()).error).toBeUndefined();
  });
}
