import { MetricsRegistry, withDeadline } from '@heldout/platform';
import { ProcessController } from '@heldout/platform/nest';
import { type QueueBackend, RESULTS_QUEUE } from '@heldout/queue';
import { InjectQueue } from '@nestjs/bullmq';
import { Controller, Get, Inject, ServiceUnavailableException } from '@nestjs/common';
import { Queue } from 'bullmq';
import { BACKEND } from './shard.processor';

@Controller()
export class HealthController extends ProcessController {
  constructor(
    @InjectQueue(RESULTS_QUEUE) private readonly results: Queue,
    @Inject(BACKEND) private readonly backend: QueueBackend,
    metrics: MetricsRegistry,
  ) {
    super(metrics);
  }

  @Get('readyz')
  async ready(): Promise<{ status: string }> {
    await withDeadline(this.backend.probe(this.results), 2000, 'The queue').catch(() => {
      throw new ServiceUnavailableException('The queue is out of reach.');
    });
    return { status: 'ok' };
  }
}
