import { isIP } from 'node:net';
import type { ConnectionOptions } from 'bullmq';
import { Cluster, Redis, type RedisOptions } from 'ioredis';

export type RedisClient = Redis | Cluster;

/** Whether a call waits out an outage, or fails at once. */
export type Temper = 'patient' | 'prompt';

const SENTINEL_PORT = 26379;
const ASK_TIMEOUT_MS = 10_000;

const retryStrategy = (attempt: number) => Math.min(100 * attempt, 2000);

/** After a failover the same address leads to the new primary, but only on a new connection. */
const isFromDemoted = (error: Error) => error.message.includes('READONLY');
const RECONNECT_AND_RESEND = 2;

const TEMPERS: Record<Temper, RedisOptions> = {
  patient: {
    maxRetriesPerRequest: null,
    reconnectOnError: (error) => isFromDemoted(error) && RECONNECT_AND_RESEND,
  },
  prompt: { enableOfflineQueue: false, reconnectOnError: isFromDemoted },
};

/** What a Redis URL leads to: one server, the primary that Sentinels name, or a Cluster. */
export class RedisServer {
  private constructor(
    private readonly url: string,
    /** Read from INFO, since managed servers often forbid CONFIG. */
    readonly info: Partial<Record<string, string>>,
  ) {}

  static async at(url: string): Promise<RedisServer> {
    const info = await askOnce(soleConnection(url), (redis) => redis.info());
    const fields = [...info.matchAll(/^(\w+):(\S+)/gm)].map(([, name, value]) => [name!, value] as const);
    const server = new RedisServer(url, Object.fromEntries(fields));
    if (server.info['redis_mode'] === 'sentinel')
      throw new Error("this is a Sentinel, so add its primary's name, as in ?master=mymaster");
    return server;
  }

  get isCluster(): boolean {
    return this.info['cluster_enabled'] === '1';
  }

  /** The number that the URL selects. */
  get database(): number {
    return soleConnection(this.url).options.db ?? 0;
  }

  /** The numbers of those that hold keys. */
  get databasesInUse(): number[] {
    return Object.keys(this.info).flatMap((name) => /^db(\d+)$/.exec(name)?.slice(1).map(Number) ?? []);
  }

  /** It connects at its first call. */
  client(temper: Temper): RedisClient {
    const client = this.isCluster
      ? this.cluster(temper)
      : new Redis(this.url, { ...this.options(temper), lazyConnect: true });
    client.on('error', () => {});
    return client;
  }

  /** For BullMQ, which opens its own connections from options, but must be handed a Cluster. */
  connection(temper: Temper): ConnectionOptions {
    return this.isCluster
      ? this.client(temper)
      : ({ ...this.options(temper), url: this.url } as ConnectionOptions);
  }

  /** On a connection of its own, which is not tried twice. */
  ask<T>(question: (redis: RedisClient) => Promise<T>): Promise<T> {
    return askOnce(this.isCluster ? this.cluster('prompt', () => null) : soleConnection(this.url), question);
  }

  private options(temper: Temper): RedisOptions {
    return { ...routeOf(this.url), ...TEMPERS[temper], retryStrategy };
  }

  private cluster(temper: Temper, clusterRetryStrategy: (attempt: number) => number | null = retryStrategy) {
    const { host, port, username, password, tls } = soleConnection(this.url).options;
    return new Cluster([{ host, port }], {
      lazyConnect: true,
      clusterRetryStrategy,
      enableOfflineQueue: temper === 'patient',
      // A failover takes the cluster's node time-out, which is 15 seconds by default.
      ...(temper === 'patient' && { maxRedirections: 600 }),
      redisOptions: { username, password, tls, maxRetriesPerRequest: null },
    });
  }
}

const hostOf = ({ hostname }: URL) => hostname.replace(/^\[|\]$/g, '');

/** What ioredis does not read from the URL by itself. */
function routeOf(text: string): RedisOptions {
  const url = new URL(text);
  const isTls = url.protocol === 'rediss:';
  const name = url.searchParams.get('master');
  if (name === null) {
    const host = hostOf(url);
    // A proxy that serves many databases chooses by the server name.
    return isTls && !isIP(host) ? { tls: { servername: host } } : {};
  }
  const others = url.searchParams.getAll('node').map((node) => new URL(`redis://${node}`));
  return {
    name,
    sentinels: [url, ...others].map((each) => ({
      host: hostOf(each),
      port: Number(each.port || SENTINEL_PORT),
    })),
    sentinelPassword: url.searchParams.get('sentinelPassword') ?? decodeURIComponent(url.password),
    failoverDetector: true,
    ...(isTls && { enableTLSForSentinelMode: true, tls: {}, sentinelTLS: {} }),
  };
}

const soleConnection = (url: string) =>
  new Redis(url, {
    ...routeOf(url),
    lazyConnect: true,
    retryStrategy: () => null,
    sentinelRetryStrategy: () => null,
    commandTimeout: ASK_TIMEOUT_MS,
  });

async function askOnce<T>(redis: RedisClient, question: (redis: RedisClient) => Promise<T>): Promise<T> {
  let firstError: unknown;
  redis.on('error', (error) => (firstError ??= error));
  try {
    await redis.connect();
    return await question(redis);
  } catch (error) {
    // The rejection only says that the connection closed; the event said why.
    throw firstError ?? error;
  } finally {
    redis.disconnect();
  }
}
