import {
  type Caller,
  DeclaredToken,
  DeclareQuery,
  IssuedToken,
  Me,
  NewToken,
  type Page,
  pageOf,
  Quota,
  Token,
  TokenDeclaration,
  TokensQuery,
} from '@heldout/contracts';
import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { TokensService } from '../../features/tokens/tokens.service';
import { CurrentCaller } from '../http/access.guard';
import { ADMINS, ANY_ROLE, Route } from '../http/route';

@Controller('v1')
export class TokensController {
  constructor(private readonly tokens: TokensService) {}

  @Get('me')
  @Route({ summary: 'Describe the token in use', access: ANY_ROLE, returns: Me })
  me(@CurrentCaller() caller: Caller): Promise<Me> {
    return this.tokens.describe(caller);
  }

  @Post('tokens')
  @Route({ summary: 'Make a token', access: ADMINS, returns: IssuedToken, statuses: { 201: 'Created' } })
  issue(@CurrentCaller() caller: Caller, @Body({ schema: NewToken }) body: NewToken): Promise<IssuedToken> {
    return this.tokens.issue(caller, body);
  }

  @Post('tokens/declarations')
  @Route({
    summary: 'Make or update the token whose secret has this hash; it can be repeated',
    access: ADMINS,
    returns: TokenDeclaration,
  })
  declare(
    @CurrentCaller() caller: Caller,
    @Body({ schema: DeclaredToken }) body: DeclaredToken,
    @Query({ schema: DeclareQuery }) { dryRun }: DeclareQuery,
  ): Promise<TokenDeclaration> {
    return this.tokens.declare(caller, body, dryRun);
  }

  @Get('tokens')
  @Route({ summary: 'List live tokens', access: ADMINS, returns: pageOf(Token) })
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: TokensQuery }) query: TokensQuery,
  ): Promise<Page<Token>> {
    return this.tokens.list(caller, query);
  }

  @Patch('tokens/:id/quota')
  @Route({ summary: "Change a token's quota", access: ADMINS, returns: Token })
  changeQuota(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: Quota }) body: Quota,
  ): Promise<Token> {
    return this.tokens.changeQuota(caller, id, body);
  }

  @Post('tokens/:id/reopen')
  @Route({ summary: 'Reopen a token that a restore has shut', access: ADMINS, returns: Token })
  reopen(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<Token> {
    return this.tokens.reopen(caller, id);
  }

  @Delete('tokens/:id')
  @Route({ summary: 'Revoke a token, and cancel its work', access: ADMINS, statuses: { 204: 'Revoked' } })
  revoke(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.tokens.revoke(caller, id);
  }
}
