import type {
  Discovery,
  JsonObject,
  NewDiscovery,
  NewSweep,
  Page,
  PageQuery,
  Sweep,
  SweepCase,
  SweepSummary,
  WaitQuery,
} from '@heldout/contracts';
import { untilEnded } from '../replies';
import { ClaimCalls } from './claims';
import { path } from './requests';

export class PracticeCalls extends ClaimCalls {
  startSweep(arena: string, body: NewSweep): Promise<Sweep> {
    return this.post(path`/v1/arenas/${arena}/sweeps`, { body });
  }

  sweep(id: string, query?: WaitQuery): Promise<Sweep> {
    return this.get(path`/v1/sweeps/${id}`, query);
  }

  sweepCases(id: string, query: Partial<PageQuery> = {}): Promise<Page<SweepCase>> {
    return this.get(path`/v1/sweeps/${id}/cases`, query);
  }

  sweeps(arena: string, query: Partial<PageQuery> = {}): Promise<Page<SweepSummary>> {
    return this.get(path`/v1/arenas/${arena}/sweeps`, query);
  }

  exportSweep(id: string, format: 'csv' | 'jsonl'): Promise<AsyncIterable<Uint8Array>> {
    return this.stream(path`/v1/sweeps/${id}/export.${format}`);
  }

  waitForSweep(id: string, onProgress?: (sweep: Sweep) => void): Promise<Sweep> {
    return untilEnded((query) => this.sweep(id, query), onProgress);
  }

  cancelSweep(id: string): Promise<Sweep> {
    return this.post(path`/v1/sweeps/${id}/cancel`);
  }

  /** `State` is what the arena's kind of world adds to a discovery. */
  openDiscovery<State = unknown>(arena: string, body: NewDiscovery = {}): Promise<Discovery & State> {
    return this.post(path`/v1/arenas/${arena}/discoveries`, { body });
  }

  discovery<State = unknown>(id: string): Promise<Discovery & State> {
    return this.get(path`/v1/discoveries/${id}`);
  }

  /** `route` is one that its kind of world has, as the arena's guide shows. */
  takeStep<Reply = JsonObject>(id: string, route: string, body: object): Promise<Reply> {
    return this.post(path`/v1/discoveries/${id}/${route}`, { body });
  }

  handIn<State = unknown>(id: string, model: object): Promise<Discovery & State> {
    return this.post(path`/v1/discoveries/${id}/model`, { body: model });
  }
}
