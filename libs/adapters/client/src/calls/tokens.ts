import type {
  DeclaredToken,
  IssuedToken,
  NewToken,
  Quota,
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

  tokens(): Promise<Token[]> {
    return this.getAll('/v1/tokens');
  }

  changeQuota(id: string, body: Quota): Promise<Token> {
    return this.transport.json('PATCH', path`/v1/tokens/${id}/quota`, { body });
  }

  async revokeToken(id: string): Promise<void> {
    await this.transport.send('DELETE', path`/v1/tokens/${id}`);
  }
}
