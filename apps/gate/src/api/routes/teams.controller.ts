import { Body, Controller, Get, Param, Patch, Post } from '@nestjs/common';
import { type Caller, NewTeam, type Page, pageOf, Quota, Team } from '@heldout/contracts';
import { TeamsService } from '../../features/teams/teams.service';
import { CurrentCaller } from '../http/access.guard';
import { ADMINS, Route } from '../http/route';

@Controller('v1/teams')
export class TeamsController {
  constructor(private readonly teams: TeamsService) {}

  @Get()
  @Route({
    summary: 'List the teams; all but the operator see only their own',
    access: ADMINS,
    returns: pageOf(Team),
  })
  async list(@CurrentCaller() caller: Caller): Promise<Page<Team>> {
    return { items: await this.teams.list(caller), next: null };
  }

  @Post()
  @Route({
    summary: 'Make a team, as the operator',
    access: ADMINS,
    returns: Team,
    statuses: { 201: 'Created' },
  })
  create(@CurrentCaller() caller: Caller, @Body({ schema: NewTeam }) body: NewTeam): Promise<Team> {
    return this.teams.create(caller, body);
  }

  @Patch(':name/quota')
  @Route({ summary: "Change a team's quota, as the operator", access: ADMINS, returns: Team })
  changeQuota(
    @CurrentCaller() caller: Caller,
    @Param('name') name: string,
    @Body({ schema: Quota }) body: Quota,
  ): Promise<Team> {
    return this.teams.changeQuota(caller, name, body);
  }
}
