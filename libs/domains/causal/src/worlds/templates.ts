import type { Edge, Form, Variable } from './world';

/** Draws a constant uniformly from a range. The order of the calls is part of the domain's version. */
type Between = (low: number, high: number) => number;

export interface Template {
  readonly name: string;
  variables(between: Between): Variable[];
}

/** Two factors over a third. */
const ratio: Template = {
  name: 'T1',
  variables: (between) => [
    root(between(1, 4), between(0.2, 0.6)),
    root(between(1, 4), between(0.2, 0.6)),
    root(between(1, 3), between(0.1, 0.4)),
    child('multiplicative', {
      edges: [edge(0, between(0.6, 1.4)), edge(1, between(0.6, 1.4)), edge(2, -between(0.6, 1.4))],
      k: between(0.5, 3),
      noiseSd: between(0.02, 0.1),
    }),
  ],
};

/** A rate that one cause raises and another lowers. */
const growth: Template = {
  name: 'T2',
  variables: (between) => [
    root(between(0.5, 2), between(0.2, 0.5)),
    root(between(0.5, 2), between(0.2, 0.5)),
    child('exponential', {
      edges: [edge(0, between(0.4, 1.2)), edge(1, -between(0.4, 1.2))],
      k: between(0.5, 2),
      noiseSd: between(0.05, 0.15),
    }),
  ],
};

/** Two opposed causes, whose balance drives a fourth variable. */
const balance: Template = {
  name: 'T3',
  variables: (between) => [
    root(between(0, 2), between(0.5, 1)),
    root(between(0, 2), between(0.5, 1)),
    child('linear', {
      edges: [edge(0, between(0.5, 2)), edge(1, -between(0.5, 2))],
      k: between(-1, 1),
      noiseSd: between(0.1, 0.3),
    }),
    child('linear', { edges: [edge(2, between(0.5, 1.5))], k: between(-1, 1), noiseSd: between(0.1, 0.3) }),
  ],
};

/** A chain whose first link levels off. */
const saturatingChain: Template = {
  name: 'T4',
  variables: (between) => [
    root(between(0, 1), between(0.5, 1.2)),
    child('saturating', { edges: [edge(0, between(1, 3))], k: between(1, 4), noiseSd: between(0.05, 0.2) }),
    child('linear', { edges: [edge(1, -between(0.5, 2))], k: between(0, 2), noiseSd: between(0.1, 0.3) }),
  ],
};

/** Two variables that move together only because a hidden one drives both. */
const commonCause: Template = {
  name: 'T5',
  variables: (between) => [
    hiddenRoot(between(0.8, 1.5)),
    child('linear', { edges: [edge(0, between(0.8, 1.8))], k: 0, noiseSd: between(0.2, 0.5) }),
    child('linear', { edges: [edge(0, between(0.8, 1.8))], k: 0, noiseSd: between(0.2, 0.5) }),
  ],
};

/** A positive effect, which a hidden common cause makes look negative. */
const invertedSign: Template = {
  name: 'T6',
  variables: (between) => [
    hiddenRoot(1),
    child('linear', { edges: [edge(0, between(1.2, 2))], k: 0, noiseSd: 0.25 }),
    child('linear', { edges: [edge(1, between(0.8, 1.5)), edge(0, -between(3, 4.5))], k: 0, noiseSd: 0.25 }),
  ],
};

/** A length, of which one side may be a constant that nobody can see. Only the hard suite has it. */
export const HYPOTENUSE: Template = {
  name: 'T7',
  variables: (between) => [
    root(between(-1, 2), between(0.3, 0.9)),
    between(0, 1) < 0.5 ? root(between(-1, 2), between(0.3, 0.9)) : { ...hiddenRoot(0), k: between(-1, 2) },
    child('quadrature', {
      edges: [edge(0, between(0.6, 1.4)), edge(1, between(0.6, 1.4))],
      k: between(-0.5, 0.5),
      noiseSd: between(0.05, 0.15),
    }),
    child('linear', {
      edges: [edge(between(0, 1) < 0.5 ? 0 : 1, between(0.5, 1.5))],
      k: between(-0.5, 0.5),
      noiseSd: between(0.05, 0.2),
    }),
  ],
};

export const TEMPLATES: readonly Template[] = [
  ratio,
  growth,
  balance,
  saturatingChain,
  commonCause,
  invertedSign,
];

function root(mean: number, noiseSd: number): Variable {
  return { form: 'linear', k: mean, edges: [], noiseSd, hidden: false };
}

export function hiddenRoot(noiseSd: number): Variable {
  return { form: 'linear', k: 0, edges: [], noiseSd, hidden: true };
}

function child(form: Form, { k, edges, noiseSd }: Omit<Variable, 'form' | 'hidden'>): Variable {
  return { form, k, edges, noiseSd, hidden: false };
}

function edge(parent: number, weight: number): Edge {
  return { parent, weight };
}
