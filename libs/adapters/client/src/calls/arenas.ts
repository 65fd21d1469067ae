import {
  type Arena,
  type ArenaObstacles,
  type ArenaPatch,
  type ArenaStats,
  type Calibration,
  type Digest,
  type DigestQuery,
  type Frontier,
  type Guide,
  LIMITS,
  type Lineage,
  type LineagePage,
  type NewArena,
  type NewReview,
  type NewRollback,
  type Page,
  type PageQuery,
  type PolicyPatch,
  type Reign,
  type StoredStrategy,
} from '@heldout/contracts';
import { pagesOf } from '../replies';
import { path, Requests } from './requests';

export class ArenaCalls extends Requests {
  arenas({ archived = false } = {}): Promise<Arena[]> {
    return this.getAll('/v1/arenas', { archived });
  }

  arena(name: string): Promise<Arena> {
    return this.get(path`/v1/arenas/${name}`);
  }

  guide(arena: string): Promise<Guide> {
    return this.get(path`/v1/arenas/${arena}/guide`);
  }

  stats(arena: string): Promise<ArenaStats> {
    return this.get(path`/v1/arenas/${arena}/stats`);
  }

  champions(arena: string, query: Partial<PageQuery> = {}): Promise<Page<Reign>> {
    return this.get(path`/v1/arenas/${arena}/champions`, query);
  }

  frontier(arena: string): Promise<Frontier> {
    return this.get(path`/v1/arenas/${arena}/frontier`);
  }

  lineagePage(arena: string, query: Partial<PageQuery> = {}): Promise<LineagePage> {
    return this.get(path`/v1/arenas/${arena}/lineage`, query);
  }

  async lineage(arena: string): Promise<Lineage> {
    const whole: Lineage = { nodes: [], edges: [], warnings: [] };
    for await (const page of pagesOf((cursor) =>
      this.lineagePage(arena, { cursor, limit: LIMITS.pageSize }),
    )) {
      whole.nodes.push(...page.nodes);
      whole.edges.push(...page.edges);
      whole.warnings.push(...page.warnings);
    }
    return whole;
  }

  /** What has happened since a time, and what waits for someone. */
  digest(arena: string, query: DigestQuery = {}): Promise<Digest> {
    return this.get(path`/v1/arenas/${arena}/digest`, query);
  }

  obstacles(arena: string): Promise<ArenaObstacles> {
    return this.get(path`/v1/arenas/${arena}/obstacles`);
  }

  calibration(arena: string): Promise<Calibration> {
    return this.get(path`/v1/arenas/${arena}/calibration`);
  }

  async artifact(hash: string): Promise<{ mediaType: string; bytes: Uint8Array }> {
    const response = await this.transport.send('GET', path`/v1/artifacts/${hash}`);
    const mediaType = response.headers.get('content-type')!.split(';')[0]!;
    return { mediaType, bytes: new Uint8Array(await response.arrayBuffer()) };
  }

  strategy(id: string): Promise<StoredStrategy> {
    return this.get(path`/v1/strategies/${id}`);
  }

  createArena(body: NewArena): Promise<Arena> {
    return this.post('/v1/arenas', { body });
  }

  changeArena(arena: string, body: ArenaPatch): Promise<Arena> {
    return this.transport.json('PATCH', path`/v1/arenas/${arena}`, { body });
  }

  changePolicy(arena: string, body: PolicyPatch): Promise<Arena> {
    return this.transport.json('PATCH', path`/v1/arenas/${arena}/policy`, { body });
  }

  rollBack(arena: string, body: NewRollback = {}): Promise<Arena> {
    return this.post(path`/v1/arenas/${arena}/rollback`, { body });
  }

  setArchived(arena: string, archived: boolean): Promise<Arena> {
    return this.post(path`/v1/arenas/${arena}/${archived ? 'archive' : 'unarchive'}`);
  }

  review(arena: string, body: NewReview): Promise<Arena> {
    return this.post(path`/v1/arenas/${arena}/review`, { body });
  }
}
