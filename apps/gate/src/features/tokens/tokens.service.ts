import { randomUUID } from 'node:crypto';
import {
  type Caller,
  type DeclaredToken,
  GateError,
  type IssuedToken,
  type Me,
  type NewToken,
  type Page,
  type Quota,
  type Token,
  type TokenDeclaration,
  type TokensQuery,
} from '@heldout/contracts';
import { hashText } from '@heldout/ledger';
import { sameSecret } from '@heldout/platform';
import type { Database, TokenRow } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { quotaOf, storedBytesOf, usedBy } from '../../base/access/quotas';
import { actorOf, arenaMeant, covers, operatorOnly, ROOT_ID, teamOfCaller } from '../../base/access/reach';
import { ISSUED_FORM, newTokenSecret } from '../../base/access/token-secret';
import { callerOf, changesTo, quotaColumns, termsOfToken } from '../../base/access/token-terms';
import { found } from '../../base/not-found';
import { Opening } from '../../base/opening';
import { DATABASE, type GateOptions, SET_TOKENS } from '../../base/options';
import { toPage } from '../../base/paging';
import { Revocations } from './revocations';

const ROOT: Caller = { id: ROOT_ID, name: 'admin', role: 'admin', arenas: null, seesScores: true };
const AUDITOR: Caller = { id: 'auditor', name: 'auditor', role: 'auditor', arenas: null, seesScores: false };
const isSetting = (id: string) => id === ROOT.id || id === AUDITOR.id;

@Injectable()
export class TokensService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(SET_TOKENS)
    private readonly set: Pick<GateOptions, 'adminToken' | 'auditorToken' | 'configToken'>,
    private readonly opening: Opening,
    private readonly revocations: Revocations,
  ) {}

  async identify(secret: string): Promise<Caller | null> {
    const { adminToken, auditorToken } = this.set;
    if (auditorToken && sameSecret(secret, auditorToken)) return AUDITOR;
    if (sameSecret(secret, adminToken) || this.isApplyingConfig(secret)) return ROOT;
    const row = ISSUED_FORM.test(secret)
      ? await this.db.token.findUnique({ where: { hash: hashText(secret), revokedAt: null, isShut: false } })
      : null;
    return row && callerOf(row);
  }

  async isShut(secret: string): Promise<boolean> {
    if (!ISSUED_FORM.test(secret)) return false;
    return (
      (await this.db.token.count({ where: { hash: hashText(secret), revokedAt: null, isShut: true } })) > 0
    );
  }

  isApplyingConfig(secret: string | undefined): boolean {
    const { configToken } = this.set;
    return !this.opening.isOpen && !!secret && !!configToken && sameSecret(secret, configToken);
  }

  /** False too once the token reaches less than it did when `caller` was identified. */
  async isLive(caller: Caller): Promise<boolean> {
    const { id } = caller;
    if (isSetting(id)) return true;
    const row = await this.db.token.findUnique({ where: { id, revokedAt: null } });
    return row !== null && covers(callerOf(row), caller);
  }

  async describe(caller: Caller): Promise<Me> {
    const row = isSetting(caller.id) ? null : await this.db.token.findUnique({ where: { id: caller.id } });
    if (!row) return caller;
    const { quota, used } = viewOf(row, await storedBytesOf(this.db, [row.id]));
    return { ...caller, quota, used };
  }

  async issue(caller: Caller, said: NewToken): Promise<IssuedToken> {
    const wanted = await this.permitted(caller, said);
    const token = newTokenSecret();
    const row = await this.db.token.create({
      data: { id: randomUUID(), hash: hashText(token), ...termsOfToken(wanted) },
    });
    return { ...viewOf(row), token };
  }

  /** A revoked token's row is kept, so its hash can never be declared anew. */
  async declare(caller: Caller, said: DeclaredToken, dryRun: boolean): Promise<TokenDeclaration> {
    const declared = await this.permitted(caller, said);
    const hash = said.sha256;
    const terms = termsOfToken(declared);
    if (!dryRun) {
      const id = randomUUID();
      const { count } = await this.db.token.createMany({
        data: { id, hash, ...terms },
        skipDuplicates: true,
      });
      if (count > 0) return { id, outcome: 'created', changed: [] };
    }
    const row = await this.db.token.findUnique({ where: { hash } });
    if (!row) return { id: null, outcome: 'created', changed: [] };
    if (row.teamName !== terms.teamName)
      throw new GateError('INVALID_FIELD', 'sha256: this secret cannot be used.', {
        field: 'sha256',
        hint: 'Make a new one.',
      });
    const { id } = await this.manageable(caller, row.id);
    if (row.revokedAt) return { id, outcome: 'revoked', changed: [] };
    const changed = changesTo(viewOf(row), declared);
    if (changed.length === 0) return { id, outcome: 'unchanged', changed };
    if (!dryRun) await this.db.token.update({ where: { id }, data: terms });
    return { id, outcome: 'changed', changed };
  }

  async list(caller: Caller, query: TokensQuery): Promise<Page<Token>> {
    const teamName = await this.teamMeant(caller, query.team);
    const rows = await this.db.token.findMany({
      where: { teamName, revokedAt: null, id: { gt: query.cursor } },
      orderBy: { id: 'asc' },
      take: query.limit + 1,
    });
    const stored = await storedBytesOf(
      this.db,
      rows.map(({ id }) => id),
    );
    const page = toPage(
      rows,
      query,
      ({ id }) => id,
      (row) => viewOf(row, stored),
    );
    return { ...page, items: page.items.filter((token) => covers(caller, token)) };
  }

  async changeQuota(caller: Caller, id: string, quota: Quota): Promise<Token> {
    const { role } = await this.manageable(caller, id);
    const row = await this.db.token.update({ where: { id }, data: quotaColumns(role, quota) });
    return viewOf(row, await storedBytesOf(this.db, [id]));
  }

  async revoke(caller: Caller, id: string): Promise<void> {
    await this.manageable(caller, id);
    await this.revocations.revoke(id, actorOf(caller));
  }

  /** For one that a restore has shut. It can be repeated. */
  async reopen(caller: Caller, id: string): Promise<Token> {
    if ((await this.manageable(caller, id)).revokedAt)
      throw new GateError('WRONG_STATE', 'The token is revoked, and stays so.', { hint: 'Make a new one.' });
    const row = await this.db.token.update({ where: { id }, data: { isShut: false } });
    return viewOf(row, await storedBytesOf(this.db, [id]));
  }

  /** The token with its team, and with its arenas under their full names. */
  private async permitted(caller: Caller, said: NewToken): Promise<NewToken> {
    const team = await this.teamMeant(caller, said.team);
    const arenas = said.arenas?.map((arena) => arenaMeant({ team, arenas: null }, arena)) ?? null;
    if (covers(caller, { team: caller.team, arenas })) return { ...said, team, arenas };
    throw new GateError('FORBIDDEN', 'A token cannot make one that reaches further than itself.', {
      field: 'arenas',
      hint: `Name some of: ${caller.arenas?.join(', ') ?? ''}.`,
    });
  }

  private async teamMeant(caller: Caller, name = teamOfCaller(caller)): Promise<string> {
    if (name === teamOfCaller(caller)) return name;
    if (caller.id !== ROOT_ID) throw operatorOnly();
    const team = await this.db.team.findUnique({ where: { name } });
    return found(team, 'team', name, 'Make it with "heldout teams create".').name;
  }

  private async manageable(caller: Caller, id: string): Promise<TokenRow> {
    const hint = isSetting(id)
      ? 'This token is a setting: change it and restart.'
      : 'Give its id, not its name: see "heldout tokens" or GET /v1/tokens.';
    const teamName = caller.id === ROOT_ID ? undefined : teamOfCaller(caller);
    const row = found(await this.db.token.findUnique({ where: { id, teamName } }), 'issued token', id, hint);
    if (!covers(caller, callerOf(row))) {
      throw new GateError('FORBIDDEN', 'A token cannot change one that reaches further than itself.', {
        hint: 'Use a wider admin token.',
      });
    }
    return row;
  }
}

function viewOf(row: TokenRow, storedBytes?: Map<string, number>): Token {
  return {
    ...callerOf(row),
    quota: quotaOf(row),
    used: { ...usedBy(row), bytes: storedBytes?.get(row.id) ?? 0 },
    createdAt: row.createdAt.toISOString(),
    ...(row.isShut && { shut: true }),
  };
}
