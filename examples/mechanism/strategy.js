// Learns each door's rule by elimination: it follows the plan of the rules that have been wrong least, and charges
// every candidate for each door reading that it did not foresee.

const CANDIDATES = [
  'S1+ S1- P1A S1+&P1A S1-&P1A S1+&P1* S1-&P1*',
  'S2+ S2- P2B S2+&P2* S2-&P2* S1+&S2- P1A&P2B S1+&P1A S1+&P1*',
];
/** The share of its errors that a candidate takes into the next episode, so that a changed rule is learnt anew. */
const KEPT = 0.4;
/** Pairs of rules to try for a plan before it gives up on an episode. */
const MOST_TRIES = 12;

/** @type {import('heldout').Live} */
export function live(world) {
  const doors = CANDIDATES.map((terms) =>
    terms
      .split(' ')
      .flatMap((term) => [1, 2].map((steps) => ({ rule: { all: term.split('&'), steps }, errors: 0 }))),
  );
  for (let first; (first = world.begin());) {
    for (const candidate of doors.flat())
      Object.assign(candidate, { errors: KEPT * candidate.errors, held: 0, open: false });
    play(world, doors, first);
    world.report(
      doors.map((candidates, door) => {
        const [{ rule, errors }] = ranked(candidates);
        return {
          door: door + 1,
          rule,
          status: errors < 1 ? 'verified' : 'predicted',
          confidence: 1 / (1 + errors),
        };
      }),
    );
  }
}

function play(world, doors, first) {
  const cells = world.rows.join('');
  const switches = [false, false];
  let seen = first;
  while (!seen.finished) {
    const { plan, pair } = bestPlan(world, doors);
    if (!plan) return;
    for (const action of plan) {
      seen = world.step(action);
      // Its own toggles and the objects' cells are surer than the readings.
      if (seen.valid && action === 'toggle') switches['st'.indexOf(cells[seen.agent])] ^= true;
      const atoms = trueAtoms(switches, cells[seen.a], cells[seen.b]);
      doors.forEach((candidates, door) => {
        const isBlocked = [seen.agent, seen.a, seen.b].includes(cells.indexOf(`${door + 1}`));
        for (const candidate of candidates) {
          if (seen.valid) foresee(candidate, atoms, isBlocked);
          if (candidate.open !== seen.doors[door]) candidate.errors++;
        }
      });
      if (seen.finished || !seen.valid || pair.some(({ open }, door) => open !== seen.doors[door])) break;
    }
  }
}

function bestPlan(world, [ones, others]) {
  const pairs = ranked(ones)
    .slice(0, 6)
    .flatMap((one) =>
      ranked(others)
        .slice(0, 6)
        .map((other) => ({ pair: [one, other], errors: one.errors + other.errors })),
    );
  for (const { pair } of ranked(pairs).slice(0, MOST_TRIES)) {
    const plan = world.plan(pair.map(({ rule }) => rule));
    if (plan) return { plan, pair };
  }
  return {};
}

function foresee(candidate, atoms, isBlocked) {
  const { all, steps } = candidate.rule;
  candidate.held = atoms[all[0]] && atoms[all.at(-1)] ? candidate.held + 1 : 0;
  candidate.open = candidate.held >= steps || (candidate.open && (candidate.held > 0 || isBlocked));
}

function trueAtoms([s1, s2], underA, underB) {
  return {
    'S1+': s1,
    'S1-': !s1,
    'S2+': s2,
    'S2-': !s2,
    P1A: underA === 'p',
    'P1*': underA === 'p' || underB === 'p',
    P2B: underB === 'q',
    'P2*': underA === 'q' || underB === 'q',
  };
}

const ranked = (items) => [...items].sort((a, b) => a.errors - b.errors);
