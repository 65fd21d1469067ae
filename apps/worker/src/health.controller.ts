import { MetricsRegistry, withDeadline } from '@heldout/platform';
import { ProcessController } from '@heldout/platform/nest';
import { type QueueBackend } from '@heldout/queue';
import { Controller, Get, Inject, ServiceUnavailableException } from '@nestjs/common';
import { BACKEND, ResultQueues } from './result-queues';

@Controller()
export class HealthController extends ProcessController {
  constructor(
    private readonly results: ResultQueues,
    @Inject(BACKEND) private readonly backend: QueueBackend,
    metrics: MetricsRegistry,
  ) {
    super(metrics);
  }

  @Get('readyz')
  async ready(): Promise<{ status: string }> {
    await withDeadline(this.backend.probe(this.results.home), 2000, 'The queue').catch(() => {
      throw new ServiceUnavailableException('The queue is out of reach.');
    });
    return { status: 'ok' };
  }
}
