import { caseSeedText, placeOf } from '@heldout/contracts';
import { hashText } from '../hashing';
import { evidenceFor, fileOf, ledgerOf } from '../testing/scripted-ledger';
import { verifyExport } from './verify-export';

const by = { id: 't', name: 'tester' };
const SCORE = { name: 'score', direction: 'max', min: 0, max: 1 };

async function faultIn(ledger) {
  const { ok, message } = await verifyExport(fileOf(ledger.lines));
  return ok ? 'none' : message;
}

function under(config) {
  const ledger = ledgerOf();
  ledger.append('config', { config, caseSets: {}, by });
  return ledger;
}

const withSide = (side, evidence, more) =>
  evidence.map((each) => ({
    ...each,
    sides: { ...each.sides, [side]: { ...each.sides[side], ...more(each.case) } },
  }));

it.each([
  ['a refusal on kept scores', 0, { reused: 1, rechecked: 0, drifted: 0 }, 'none'],
  ['a win on scores that were all run', 1, { reused: 0, rechecked: 1, drifted: 1 }, 'none'],
  ['a win on kept scores', 1, { reused: 1, rechecked: 0, drifted: 0 }, 'rests on kept scores'],
  [
    'a refusal on kept scores that had drifted',
    0,
    { reused: 1, rechecked: 1, drifted: 1 },
    'rests on kept scores',
  ],
])('judges %s', async (_, score, kept, fault) => {
  const ledger = ledgerOf();

  ledger.decide(
    ledger.register(),
    withSide('champion', evidenceFor(score), () => ({ kept })),
  );

  expect(await faultIn(ledger)).toContain(fault);
});

it.each([
  ['as the seed and the judge say', (place) => ({ place, winner: place }), 'none'],
  ['always first', () => ({ place: 0, winner: 0 }), 'order that its seed gives'],
  ['against the judge', (place) => ({ place, winner: 1 - place }), 'as its judge said'],
])('judges pairs that are recorded %s', async (_, judgedAt, fault) => {
  const config = { evaluatorPin: { hash: hashText(''), sandbox: 'on', pairwise: true } };
  const ledger = under(config);
  const trial = ledger.register({ config });
  const placeAt = (row) => placeOf(hashText(caseSeedText(trial.seed, 'trial', row)), 0);

  ledger.decide(
    trial,
    withSide('challenger', evidenceFor(1), (row) => ({ judged: [{ row, ...judgedAt(placeAt(row)) }] })),
  );

  expect(await faultIn(ledger)).toContain(fault);
});

it.each([
  [{ autoCap: true }, 'none'],
  [{ autoCap: true, max: 2 }, 'not the recorded one'],
  [{ balance: { weights: { a: 1 }, heaviest: 1 } }, 'does not weigh its classes'],
])('judges a metric that is registered with %j', async (metric, fault) => {
  const config = { caps: { champion: hashText(''), cases: 100, metrics: { score: { min: 0, max: 1 } } } };
  const ledger = under(config);

  ledger.register({ config, metrics: [{ ...SCORE, ...metric }] });

  expect(await faultIn(ledger)).toContain(fault);
});

describe('under a policy with ways', () => {
  const COST = { name: 'cost', direction: 'min', min: 0, max: 1 };
  const guardrails = [{ metric: 'score', maxDrop: 0.5 }];
  const ways = [{ name: 'cheaper', metric: 'cost', margin: 0.02, guardrails }];
  const cheaper = ({ policy }) => ({
    way: 'cheaper',
    primary: 'score',
    metrics: [COST, SCORE],
    policy: { ...policy, guardrails },
  });

  it.each([
    [{}, 'none'],
    [{ way: 'other' }, "not one of the policy's"],
    [{ metrics: [SCORE, COST] }, 'metric of its way'],
  ])('judges a trial with %j', async (forged, fault) => {
    const ledger = ledgerOf().adopt({ ways });

    ledger.register({ ...cheaper(ledger), ...forged });

    expect(await faultIn(ledger)).toContain(fault);
  });

  it('finds a trial that guards only against the last champion', async () => {
    const ledger = ledgerOf().adopt({ ways });
    const costing = (score, cost) => () => ({ metrics: { score, cost } });
    ledger.decide(
      ledger.register(cheaper(ledger)),
      withSide('champion', withSide('challenger', evidenceFor(0), costing(0.49, 0)), costing(0.5, 1)),
    );

    ledger.register(cheaper(ledger));

    expect(await faultIn(ledger)).toContain('best champions so far');
  });
});
