import { causal, causalHard } from '@heldout/causal';
import { coldplate } from '@heldout/coldplate';
import { external } from '@heldout/external';
import { law } from '@heldout/law';
import { mechanism } from '@heldout/mechanism';
import { DomainRegistry } from '@heldout/scoring';
import { shift } from '@heldout/shift';
import { synthetic } from '@heldout/synthetic';

/** A new domain is one more line here. An old version stays, so that its receipts still replay. */
export const domains = new DomainRegistry([
  causal,
  causalHard,
  coldplate,
  external,
  law,
  mechanism,
  shift,
  synthetic,
]);
