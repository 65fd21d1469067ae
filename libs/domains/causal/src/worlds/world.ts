/**
 * How a variable follows from its parents x, with s = Σ weight·x:
 * linear k + s, multiplicative k·Π max(x, 1e-6)^weight, exponential k·exp(s), saturating k·s / (1 + |s|),
 * quadrature k + √Σ(weight·x)².
 */
export type Form = 'linear' | 'multiplicative' | 'exponential' | 'saturating' | 'quadrature';

export interface Edge {
  /** An index into the world's `variables`. */
  readonly parent: number;
  readonly weight: number;
}

/** A form plus Gaussian noise. A root is linear with no edges, so `k` is its mean. */
export interface Variable {
  readonly form: Form;
  readonly k: number;
  readonly edges: readonly Edge[];
  readonly noiseSd: number;
  readonly hidden: boolean;
  /** In a multiplicative form, replaces the 1e-6. */
  readonly floor?: number;
  /** Parents that add weight·x to the result, whatever the form. */
  readonly links?: readonly Edge[];
}

/** An acyclic causal model. */
export interface World {
  readonly template: string;
  /** Parents come before their children. */
  readonly variables: readonly Variable[];
  /** What a strategy sees, in the order that it is listed. */
  readonly observables: readonly Observable[];
}

export interface Observable {
  readonly label: string;
  /** An index into the world's `variables`. */
  readonly variable: number;
}

export function parentsOf({ edges, links }: Variable): readonly Edge[] {
  return links ? [...edges, ...links] : edges;
}
