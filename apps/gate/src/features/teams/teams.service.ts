import { Inject, Injectable } from '@nestjs/common';
import { type Caller, GateError, LIMITS, type NewTeam, type Quota, type Team } from '@heldout/contracts';
import { redisRuleOf } from '@heldout/queue';
import type { Database, TeamRow } from '@heldout/store';
import { quotaOf, storedByTeam, usedByTeam } from '../../base/access/quotas';
import { operatorOnly, ROOT_ID, teamOfCaller } from '../../base/access/reach';
import { found } from '../../base/not-found';
import { DATABASE } from '../../base/options';

/** Only the operator makes a team or sets its quota. A team's own admins may read it. */
@Injectable()
export class TeamsService {
  constructor(@Inject(DATABASE) private readonly db: Database) {}

  async list(caller: Caller): Promise<Team[]> {
    const name = caller.id === ROOT_ID ? undefined : teamOfCaller(caller);
    const teams: Team[] = [];
    for (const row of await this.db.team.findMany({ where: { name }, orderBy: { name: 'asc' } }))
      teams.push(await this.viewOf(row));
    return teams;
  }

  async create(caller: Caller, { name, quota = {} }: NewTeam): Promise<Team> {
    if (caller.id !== ROOT_ID) throw operatorOnly();
    if ((await this.db.team.count()) >= LIMITS.teams)
      throw new GateError('LIMIT_EXCEEDED', `A gate may have ${LIMITS.teams} teams.`, {
        hint: 'Run another gate, with a database of its own.',
      });
    const data = { name, ...columnsOf(quota) };
    const [row] = await this.db.team.createManyAndReturn({ data, skipDuplicates: true });
    if (row) return this.viewOf(row);
    throw new GateError('TEAM_EXISTS', `There is already a team "${name}".`, {
      field: 'name',
      hint: 'Choose another name.',
    });
  }

  async changeQuota(caller: Caller, name: string, quota: Quota): Promise<Team> {
    if (caller.id !== ROOT_ID) throw operatorOnly();
    found(
      await this.db.team.findUnique({ where: { name } }),
      'team',
      name,
      'List them with "heldout teams".',
    );
    return this.viewOf(await this.db.team.update({ where: { name }, data: columnsOf(quota) }));
  }

  private async viewOf(row: TeamRow): Promise<Team> {
    const { name, createdAt } = row;
    return {
      name,
      quota: quotaOf(row),
      used: { ...(await usedByTeam(this.db, name)), bytes: await storedByTeam(this.db, name) },
      redisRule: redisRuleOf(name),
      createdAt: createdAt.toISOString(),
    };
  }
}

const columnsOf = ({ trials, cases, bytes }: Quota) => ({
  quotaTrials: trials,
  quotaCases: cases,
  quotaBytes: bytes,
});
