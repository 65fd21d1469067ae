import { causalLab, causalShowcase } from '@heldout/causal/lab';
import type { DomainLab, Showcase } from '@heldout/cli-kit';
import { lawLab } from '@heldout/law/lab';
import { mechanismLab } from '@heldout/mechanism/lab';

/** A domain with commands of its own is one more line here. */
export const labs: DomainLab[] = [causalLab, lawLab, mechanismLab];

export const showcase: Showcase = causalShowcase;
