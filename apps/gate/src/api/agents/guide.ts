import {
  type Arena,
  balancesClasses,
  type ExampleRequest,
  type Guardrail,
  type Guide,
  isPairwise,
  metricsUnder,
  type Policy,
  policyUnder,
  type StrategyPatch,
} from '@heldout/contracts';
import type { Domain, PracticeWorld } from '@heldout/scoring';
import { schemaAt } from '../../base/validation';
import { frontierGoal, frontierRules } from './frontier-guide';

const EXAMPLE_SEED = '0'.repeat(64);
const BLOB_CONTRACT =
  ' For a binary or large file, PUT its bytes to /v1/blobs/SHA256, and name it under `blobs` as {hash, bytes}.';

export function guideTo(arena: Arena, domain: Domain, challenger: StrategyPatch | undefined): Guide {
  const { name, description, champion, config, policy, metrics } = arena;
  const way = policy.ways?.[0];
  const { name: metric, direction, description: meaning } = metricsUnder(metrics, way)[0]!;
  const world = domain.worlds?.open(config, EXAMPLE_SEED);
  return {
    arena: name,
    description,
    goal:
      policy.rule === 'frontier'
        ? frontierGoal(arena)
        : `Propose a strategy whose mean "${metric}" is ${direction === 'max' ? 'higher' : 'lower'} than the champion's ` +
          `by more than ${policyUnder(policy, way, metrics[0]!.name).margin}, on cases that you cannot see. ${meaning ?? ''}`.trim(),
    rules: rulesOf(arena),
    strategy: {
      contract:
        'A strategy is {params, files}, and must suit the schema. Send only what differs from the champion, or from the strategy whose id you give as `parent`; null deletes a key.' +
        (schemaAt(arena.strategySchema, ['blobs']) && domain.readsBlobs?.(config) ? BLOB_CONTRACT : ''),
      schema: arena.strategySchema,
      champion,
    },
    requests: [...trialRequests(arena, domain, challenger), ...(world ? discoveryRequests(name, world) : [])],
  };
}

const guardrailRule = ({ metric, maxDrop, slice }: Guardrail) =>
  `"${metric}" must worsen by less than ${maxDrop}${slice ? ` on the slice "${slice}"` : ''}`;

function wayRules(policy: Policy, primary: string): string[] {
  if (!policy.ways) return [];
  return [
    'Name one way to win as `way` in the proposal. The default is the first. Guardrails hold against the best champion so far.',
    ...policy.ways.map((way) => {
      const gain = `"${way.metric}" must improve by more than ${policyUnder(policy, way, primary).margin}`;
      return `The way "${way.name}": ${[gain, ...(way.guardrails ?? []).map(guardrailRule)].join(', and ')}.`;
    }),
  ];
}

function championRules({ policy, budget, metrics, config }: Arena): string[] {
  return [
    `Both sides run on the same cases, up to ${policy.maxCases}. The verdict is ${policy.feedback === 'verdict' ? 'promoted or refused' : 'promoted, refused or inconclusive'}.`,
    `The metrics are ${metrics.map(({ name, direction }) => `"${name}" (${direction})`).join(', ')}. A case on which a strategy fails scores worst.`,
    ...policy.guardrails.map((guardrail) => `${guardrailRule(guardrail)}.`),
    ...wayRules(policy, metrics[0]!.name),
    ...(isPairwise(config)
      ? ["A judge sees its output and the champion's, in a random order, and says which is better."]
      : []),
    ...(balancesClasses(config) ? ['Each class of cases weighs the same, however rare it is.'] : []),
    budget.alphaLeft === null
      ? 'A sweep never promotes. Search with sweeps, and propose only your best.'
      : budget.wear
        ? `The private cases have one error budget. The next trial has an alpha of ${budget.nextAlpha.toPrecision(2)}; each trial makes later ones a little stricter, and each promotion far stricter. Screen edits with sweeps, keep those that gain, and propose them together.`
        : 'Each trial makes later ones a little stricter, and a sweep does not. Search with sweeps, and propose only your best.',
  ];
}

function rulesOf(arena: Arena): string[] {
  const { policy, budget, metrics } = arena;
  return [
    ...(policy.rule === 'frontier' ? frontierRules(arena) : championRules(arena)),
    `A hypothesis may be {axis, change, reasoning, expected, inspiredBy}, with \`expected\` as in {"${metrics[0]!.name}": "up"}, "down" or {direction, rel}. ` +
      'Each direction is registered before the run, and scored against the parent as confirmed, refuted or inconclusive.',
    ...(arena.deterministic
      ? []
      : [
          `To ask whether a change helps without moving the champion, POST {"treatment": {"params": {…}}} to /v1/arenas/${arena.name}/claims. It ends supported, refuted, no-effect, inconclusive or underpowered.${arena.caseSets.cases ? " A proposer's claim runs on the practice cases." : ''}`,
        ]),
    ...(budget.trialsLeft === null
      ? []
      : [`The private cases retire after ${budget.trialsLeft} more trials.`]),
    ...(policy.feedback === 'verdict'
      ? [
          'You are told only the verdict of a trial, and never its scores. A "no" comes when a full run would have ended, however soon it was known.',
        ]
      : []),
    'A reply whose status is queued or running has not ended: read it again with ?wait=60.',
  ];
}

const get = (purpose: string, path: string): ExampleRequest => ({ purpose, method: 'GET', path });
const post = (purpose: string, path: string, body: object): ExampleRequest => ({
  purpose,
  method: 'POST',
  path,
  body: { ...body },
});

function trialRequests(
  arena: Arena,
  domain: Domain,
  challenger: StrategyPatch | undefined,
): ExampleRequest[] {
  const { name, config, caseSets, policy, metrics, deterministic } = arena;
  const isFrontier = policy.rule === 'frontier';
  const base = `/v1/arenas/${name}`;
  const cases = deterministic ? 1 : Math.min(Math.ceil(5000 / domain.timing(config).typicalMs), 500);
  const strategies = challenger ? [{}, challenger] : [{}];
  const opening = [
    get('See what has been tried.', `/v1/receipts?arena=${name}&limit=10`),
    ...(isFrontier
      ? [
          get('See the frontier.', `${base}/frontier`),
          get('See what each change did to the scores.', `${base}/lineage`),
        ]
      : []),
    ...(caseSets.practiceCases ? [get('Read the practice cases.', `${base}/case-sets/practiceCases`)] : []),
    ...(caseSets.cases && !caseSets.practiceCases
      ? []
      : [
          post(
            `Practise. {} is the champion; read ${isFrontier ? 'means and failures' : 'gainOverFirst'}.`,
            `${base}/sweeps?wait=60`,
            {
              strategies,
              cases,
            },
          ),
        ]),
  ];
  if (!challenger) return opening;
  const { name: metric, direction } = metrics[0]!;
  const hypothesis = {
    axis: 'The mechanism that it changes.',
    reasoning: 'Why it should win.',
    expected: { [metric]: direction === 'max' ? 'up' : 'down' },
  };
  return [
    ...opening,
    post(
      'Check a challenger. This one is valid, but may be no better.',
      `${base}/proposals?dryRun=true`,
      challenger,
    ),
    post('Propose it.', `${base}/proposals`, { ...challenger, hypothesis }),
    get('Wait for the verdict.', '/v1/proposals/{id}?wait=60'),
    get('Read the receipt.', '/v1/receipts/{receiptId}'),
  ];
}

function discoveryRequests(arena: string, world: PracticeWorld): ExampleRequest[] {
  return [
    post('Explore a practice world by hand. It never promotes.', `/v1/arenas/${arena}/discoveries`, {}),
    ...world
      .examples()
      .map(({ purpose, route, body }) => post(purpose, `/v1/discoveries/{id}/${route}`, body)),
  ];
}
