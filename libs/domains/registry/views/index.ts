import { causalView } from '@heldout/causal/view';
import type { DomainView } from '@heldout/console-kit';
import { lawView } from '@heldout/law/view';
import { mechanismView } from '@heldout/mechanism/view';

/** A domain with pages of its own is one more line here. */
export const views: DomainView[] = [causalView, lawView, mechanismView];
