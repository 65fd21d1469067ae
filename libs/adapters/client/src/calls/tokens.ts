import type {
  DeclaredToken,
  IssuedToken,
  NewTeam,
  NewToken,
  Quota,
  Team,
  Token,
  TokenDeclaration,
} from '@heldout/contracts';
import { ReceiptCalls } from './receipts';
import { path } from './requests';

export class TokenCalls extends ReceiptCalls {
  issueToken(body: NewToken): Promise<IssuedToken> {
    return this.post('/v1/tokens', { body });
  }

  declareToken(body: DeclaredToken, { dryRun }: { dryRun?: boolean } = {}): Promise<TokenDeclaration> {
    return this.post('/v1/tokens/declarations', { body, query: { dryRun } });
  }

  tokens({ team }: { team?: string } = {}): Promise<Token[]> {
    return this.getAll('/v1/tokens', { team });
  }

  changeQuota(id: string, body: Quota): Promise<Token> {
    return this.transport.json('PATCH', path`/v1/tokens/${id}/quota`, { body });
  }

  reopenToken(id: string): Promise<Token> {
    return this.post(path`/v1/tokens/${id}/reopen`);
  }

  teams(): Promise<Team[]> {
    return this.getAll('/v1/teams');
  }

  createTeam(body: NewTeam): Promise<Team> {
    return this.post('/v1/teams', { body });
  }

  changeTeamQuota(name: string, body: Quota): Promise<Team> {
    return this.transport.json('PATCH', path`/v1/teams/${name}/quota`, { body });
  }

  async revokeToken(id: string): Promise<void> {
    await this.transport.send('DELETE', path`/v1/tokens/${id}`);
  }
}
