import { Injectable } from '@nestjs/common';
import type { LockedArena } from '../../arenas/state/locked-arena';

/** Says whether an arena's trials may begin. If not, it sets going what they wait for, and fills the slots after that. */
export type Preparation = (arena: LockedArena) => Promise<boolean>;

@Injectable()
export class Preparations {
  private readonly all: Preparation[] = [];

  register(preparation: Preparation): void {
    this.all.push(preparation);
  }

  async areDone(arena: LockedArena): Promise<boolean> {
    for (const isDone of this.all) if (!(await isDone(arena))) return false;
    return true;
  }
}
