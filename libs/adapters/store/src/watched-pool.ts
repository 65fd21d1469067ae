import { Socket } from 'node:net';
import { codeOf, repeat } from '@heldout/platform';
import pg from 'pg';
import { asPsqlReads, postgresPool } from './client';
import { DatabaseUnavailable } from './outage';
import { watchForStall } from './stall';

const PROBE_PAUSE_MS = 1000;
/** A probe's connection may never answer again, as after a failover, so it is given up for a new one. */
const PROBE_TIMEOUT_MS = 8000;

/** A server whose disk or standby hangs still answers a read, but its commits wait. */
const STUCK_COMMITS = `SELECT FROM pg_stat_activity
  WHERE datname = current_database() AND usename = current_user AND state = 'active' AND query = 'COMMIT'
    AND wait_event IS NOT NULL AND query_start < now() - interval '5 seconds'`;

/**
 * A pool whose queries fail within seconds if the server freezes, and work again once it thaws. The server is asked on
 * a connection of its own, so no query has a time limit, and long work on a healthy server is never cut off.
 */
export class WatchedPool {
  readonly pool: pg.Pool;
  private readonly sockets = new Set<Socket>();
  private fault: DatabaseUnavailable | undefined;
  private probeUnderWay: object | undefined;
  private stopWatching: (() => void) | undefined;

  constructor(
    private readonly url: string,
    onError: (error: Error) => void,
  ) {
    this.pool = postgresPool(url, onError, () => this.newSocket());
  }

  watch(): void {
    const prober = new pg.Pool({
      connectionString: asPsqlReads(this.url),
      max: 1,
      connectionTimeoutMillis: PROBE_TIMEOUT_MS,
      query_timeout: PROBE_TIMEOUT_MS,
    }).on('error', () => {});
    const stall = watchForStall(
      () => this.probeUnderWay,
      () => this.cutOff('it does not answer'),
    );
    const probing = repeat(
      () => this.probe(prober),
      PROBE_PAUSE_MS,
      (error) => {
        // A refusal has a code. It is an answer, which the pool's own connections will get and report.
        if (codeOf(error)) this.fault = undefined;
      },
    );
    this.stopWatching = () => {
      stall.stop();
      void probing.stop().then(() => prober.end());
    };
  }

  close(): Promise<void> {
    this.stopWatching?.();
    return this.pool.end();
  }

  private async probe(prober: pg.Pool): Promise<void> {
    this.probeUnderWay = {};
    const { rowCount } = await prober.query(STUCK_COMMITS).finally(() => (this.probeUnderWay = undefined));
    if (rowCount) this.cutOff('its commits do not finish');
    else this.fault = undefined;
  }

  private cutOff(symptom: string): void {
    this.fault = new DatabaseUnavailable(`The database is frozen: ${symptom}.`);
    for (const socket of this.sockets) socket.destroy(this.fault);
  }

  private newSocket(): Socket {
    const socket = new Socket().once('close', () => this.sockets.delete(socket));
    this.sockets.add(socket);
    const { fault } = this;
    // `pg` connects it first, which would undo an earlier end.
    if (fault) process.nextTick(() => socket.destroy(fault));
    return socket;
  }
}
