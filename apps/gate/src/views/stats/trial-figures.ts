import type { RegistrationBody, VerdictBody } from '@heldout/contracts';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { DATABASE } from '../../base/options';
import { Threads } from '../../base/threads/threads';
import { evidenceInPieces } from '../receipts/stored-evidence';
import { type EvidenceFigures, figuresInEvidence } from './figures-in-evidence';

const NONE: EvidenceFigures = { bySide: {}, deviation: null };

/** What a trial's evidence says of one metric. Evidence never changes, and can be megabytes, so it is read once. */
@Injectable()
export class TrialFigures {
  private readonly known = new LRUCache<string, EvidenceFigures>({ max: 5000 });

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly threads: Threads,
  ) {}

  async of(verdict: { hash: string; body: string }, metric: string): Promise<EvidenceFigures> {
    const key = `${verdict.hash} ${metric}`;
    const figures = this.known.get(key) ?? (await this.read(verdict, metric));
    this.known.set(key, figures);
    return figures;
  }

  private async read({ hash, body }: { hash: string; body: string }, name: string): Promise<EvidenceFigures> {
    const { registration } = JSON.parse(body) as VerdictBody;
    const plan = await this.db.entry.findUniqueOrThrow({ where: { hash: registration } });
    // A change of config may have renamed the metric since.
    const metric = (JSON.parse(plan.body) as RegistrationBody).metrics.find((each) => each.name === name);
    if (!metric) return NONE;
    const pieces: string[] = [];
    for await (const piece of evidenceInPieces(this.db, hash)) pieces.push(piece);
    return this.threads.compute(figuresInEvidence, { pieces, metric });
  }
}
