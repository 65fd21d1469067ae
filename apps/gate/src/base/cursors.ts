import { createCipheriv, createDecipheriv, hash } from 'node:crypto';
import type { PageQuery } from '@heldout/contracts';
import { type Database, readInstallation } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { DATABASE } from './options';
import { unknownCursor } from './paging';

/** A cursor is one block, so it needs no mode. Half of the block is a number, and half names its list. */
const CIPHER = 'aes-256-ecb';
const HALF_BYTES = 8;

interface Numbered {
  number: bigint;
}

/** Rows are numbered across the gate, so the numbers in cursors are sealed: their gaps would tell of other teams' work. */
@Injectable()
export class Cursors {
  private key!: Buffer;

  constructor(@Inject(DATABASE) private readonly db: Database) {}

  /** Every gate has the installation's id, and no caller does. */
  async start(): Promise<void> {
    this.key = hash('sha256', `heldout/cursors/${(await readInstallation(this.db))!.id}`, 'buffer');
  }

  /** No other list takes its cursors, or a team could measure one list's gaps with the numbers of another. */
  of(what: string, owner: string): ListCursors {
    return new ListCursors(this.key, hash('sha256', `${what} ${owner}`, 'buffer').subarray(0, HALF_BYTES));
  }
}

export class ListCursors {
  constructor(
    private readonly key: Buffer,
    private readonly name: Buffer,
  ) {}

  readonly after = ({ number }: Numbered): string => {
    const block = Buffer.concat([Buffer.alloc(HALF_BYTES), this.name]);
    block.writeBigInt64BE(number);
    return createCipheriv(CIPHER, this.key, null).setAutoPadding(false).update(block).toString('hex');
  };

  /** The query for a list that runs from the newest row back. */
  newestFirst<Where extends object>({ cursor, limit }: PageQuery, where: Where) {
    return {
      where: { ...where, number: { lt: cursor ? this.numberIn(cursor) : undefined } },
      orderBy: { number: 'desc' },
      take: limit + 1,
    } as const;
  }

  private numberIn(cursor: string): bigint {
    const block = createDecipheriv(CIPHER, this.key, null)
      .setAutoPadding(false)
      .update(Buffer.from(cursor, 'hex'));
    if (!block.subarray(HALF_BYTES).equals(this.name)) throw unknownCursor();
    return block.readBigInt64BE();
  }
}
