import { type Caller, Frontier } from '@heldout/contracts';
import { Controller, Get, Param } from '@nestjs/common';
import { CurrentCaller } from '../auth/access.guard';
import { ANY_ROLE, Route } from '../http/route';
import { FrontierService } from './frontier.service';

@Controller('v1/arenas/:arena')
export class FrontierController {
  constructor(private readonly frontiers: FrontierService) {}

  @Get('frontier')
  @Route({ summary: 'Read the strategies that none dominates', access: ANY_ROLE, returns: Frontier })
  get(@CurrentCaller() caller: Caller, @Param('arena') arena: string): Promise<Frontier> {
    return this.frontiers.get(caller, arena);
  }
}
