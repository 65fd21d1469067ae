import { at, CALM_MS, useApi } from '@heldout/console-kit';
import type { ReceiptObstacles } from '@heldout/contracts';

export const useReceiptObstacles = (id: string): ReceiptObstacles | undefined =>
  useApi<ReceiptObstacles>(at`/v1/receipts/${id}/obstacles`, { everyMs: CALM_MS }).data;
