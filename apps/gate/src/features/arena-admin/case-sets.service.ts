import {
  type AddCasesQuery,
  type Caller,
  CaseRole,
  type CaseSet,
  type CaseSetQuery,
  GateError,
  type LoadedCaseSet,
} from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { caseSetView, declaredSet, loadedSet, rowsOf, setsOf } from '../../arenas/case-sets/set-rows';
import { purgeSets } from '../../arenas/case-sets/set-storage';
import { type ArenaState, loadArena } from '../../arenas/state/arena-state';
import { ArenaLocks } from '../../arenas/state/locked-arena';
import { actorOf } from '../../base/access/reach';
import { found } from '../../base/not-found';
import { DATABASE } from '../../base/options';
import { wholeId } from '../../base/whole-id';
import { forgetKeptScores } from '../../runs/kept/kept-scores';
import { SetLoader, type Upload } from './set-loader';

@Injectable()
export class CaseSetsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly locks: ArenaLocks,
    private readonly loader: SetLoader,
  ) {}

  async list(arenaName: string): Promise<CaseSet[]> {
    const state = await loadArena(this.db, arenaName);
    return (await setsOf(this.db, arenaName)).map((row) => caseSetView(row, state));
  }

  async load(
    caller: Caller,
    arenaName: string,
    given: string,
    bytes: AsyncIterable<Uint8Array>,
    query: CaseSetQuery,
  ): Promise<LoadedCaseSet> {
    return this.loader.replace(await this.uploadOf(caller, arenaName, given, bytes), query);
  }

  async add(
    caller: Caller,
    arenaName: string,
    given: string,
    bytes: AsyncIterable<Uint8Array>,
    query: AddCasesQuery,
  ): Promise<LoadedCaseSet> {
    return this.loader.append(await this.uploadOf(caller, arenaName, given, bytes), query);
  }

  /** Private cases go in and never come out, for any role. */
  async read(arenaName: string, given: string): Promise<AsyncIterable<string>> {
    const state = await loadArena(this.db, arenaName);
    if (this.roleOf(state, given) !== 'practiceCases')
      throw new GateError('FORBIDDEN', 'No token can read private cases.', {
        hint: 'Only the practice cases can be read.',
      });
    const pages = rowsOf(
      this.db,
      found(await loadedSet(this.db, state, 'practiceCases'), 'loaded set', given),
    );
    return (async function* () {
      for await (const rows of pages) yield rows.map(({ json }) => `${json}\n`).join('');
    })();
  }

  /** Receipts hold scores and never a case, so they still verify. */
  purge(arenaName: string, said: string): Promise<CaseSet> {
    return this.locks.with(arenaName, async ({ tx, state }) => {
      const hash = await wholeId(said, 'case set', async (prefix) => {
        const sets = await tx.caseSet.findMany({ where: { arenaName, hash: { startsWith: prefix } } });
        return sets.map((set) => set.hash!);
      });
      const rows = await tx.caseSet.findMany({ where: { arenaName, hash } });
      found(rows[0] ?? null, 'case set', hash, 'Give its hash, which "heldout cases ARENA" lists.');
      // The same cases may have been private once, and be the practice cases now.
      const retired = rows.filter((row) => caseSetView(row, state).status !== 'in-use');
      const ids = retired.map(({ id }) => id);
      if (
        retired.length === 0 ||
        (await tx.run.count({ where: { arenaName, caseSetId: { in: ids }, endedAt: null } })) > 0
      )
        throw new GateError('WRONG_STATE', 'The set is in use.', {
          hint: 'Load another in its place, and let its trials and sweeps end.',
        });
      await purgeSets(tx, ids);
      await forgetKeptScores(tx, arenaName);
      return { ...caseSetView(retired[0]!, state), status: 'purged' };
    });
  }

  private async uploadOf(
    caller: Caller,
    arenaName: string,
    given: string,
    bytes: AsyncIterable<Uint8Array>,
  ): Promise<Upload> {
    const state = await loadArena(this.db, arenaName);
    const role = this.roleOf(state, given);
    return { by: actorOf(caller), state, role, name: declaredSet(this.domains, state, role)!, bytes };
  }

  /** A set goes by the name that the config gives it, or by its role. */
  private roleOf(state: ArenaState, given: string): CaseRole {
    const nameOf = (role: CaseRole) => declaredSet(this.domains, state, role);
    const declared = CaseRole.options.filter((role) => nameOf(role) !== undefined);
    const role = declared.find((each) => nameOf(each) === given) ?? declared.find((each) => each === given);
    const hint =
      declared.length > 0
        ? `The config names: ${declared.map(nameOf).join(', ')}.`
        : "The arena's config names no set.";
    return found(role ?? null, 'case set', given, hint);
  }
}
