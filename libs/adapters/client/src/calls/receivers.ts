import type {
  NewReceiver,
  Notification,
  NotificationsQuery,
  Page,
  Receiver,
  ReceiverDeclaration,
  ReceiverTest,
} from '@heldout/contracts';
import { path } from './requests';
import { TokenCalls } from './tokens';

export class ReceiverCalls extends TokenCalls {
  declareReceiver(body: NewReceiver, { dryRun }: { dryRun?: boolean } = {}): Promise<ReceiverDeclaration> {
    return this.post('/v1/receivers', { body, query: { dryRun } });
  }

  receivers(): Promise<Receiver[]> {
    return this.getAll('/v1/receivers');
  }

  async removeReceiver(name: string): Promise<void> {
    await this.transport.send('DELETE', path`/v1/receivers/${name}`);
  }

  testReceiver(name: string): Promise<ReceiverTest> {
    return this.post(path`/v1/receivers/${name}/test`);
  }

  async retryReceiver(name: string): Promise<void> {
    await this.transport.send('POST', path`/v1/receivers/${name}/retry`);
  }

  notifications(receiver: string, query: Partial<NotificationsQuery> = {}): Promise<Page<Notification>> {
    return this.get(path`/v1/receivers/${receiver}/notifications`, query);
  }

  async dropNotification(receiver: string, id: string): Promise<void> {
    await this.transport.send('DELETE', path`/v1/receivers/${receiver}/notifications/${id}`);
  }
}
