import { existsSync, statSync } from 'node:fs';
import { lenientNumber } from '@heldout/contracts';
import { parse } from 'dotenv';
import { z } from 'zod';
import { UsageError } from './errors';
import { readTextFile } from './files';

const count = (min: number, fallback: number) =>
  lenientNumber(z.int({ error: `must be a whole number from ${min} up` }).min(min)).default(fallback);

const urlOf = (protocol: RegExp, example: string) =>
  z.url({ protocol, error: `must be a URL such as ${example}` });

const secret = () =>
  z
    .string()
    .regex(/^[\x21-\x7e]+$/, 'must be ASCII with no spaces')
    .optional();

const positive = (unit: string, fallback: number) =>
  lenientNumber(
    z
      .number({ error: `must be a number of ${unit} above 0, up to 100000` })
      .positive()
      .max(1e5),
  ).default(fallback);

export const ModelNames = z
  .string()
  .regex(/^\s*[\w.:/@-]+(\s*,\s*[\w.:/@-]+)*\s*$/, 'must be names of models, separated by commas')
  .transform((text) => text.split(',').map((name) => name.trim()));

const models = (fallback: string) => ModelNames.prefault(fallback);

/** Every setting. docs/reference/cli.md describes them for users. */
const SETTINGS = {
  HELDOUT_URL: urlOf(/^https?$/, 'http://127.0.0.1:8080').optional(),
  HELDOUT_TOKEN: secret(),
  HELDOUT_ADMIN_TOKEN: secret(),
  HELDOUT_SIGNING_KEY_FILE: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a URL such as postgresql://user:password@host/heldout')
    .optional(),
  REDIS_URL: urlOf(/^rediss?$/, 'redis://host:6379').optional(),
  HELDOUT_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], {
      error: 'must be debug, info, warn, error or silent',
    })
    .optional(),
  HELDOUT_REQUESTS_PER_MINUTE: count(1, 12_000),
  HELDOUT_MAX_BACKLOG: count(1, 1000),
  HELDOUT_SHARD_RETRIES: count(0, 8),
  HELDOUT_JOB_LOCK_MS: count(500, 10_000),
  HELDOUT_DRAIN_SECONDS: count(1, 25),
  HELDOUT_SWEEP_RETENTION_DAYS: lenientNumber(
    z.number({ error: 'must be a number of days above 0, up to 36500' }).positive().max(36_500),
  ).default(30),
  HELDOUT_S3_URL: z
    .string()
    .regex(/^s3:\/\/[a-z0-9][a-z0-9.-]+(\/[\w./-]*)?$/, 'must be a URL such as s3://bucket/prefix')
    .optional(),
  HELDOUT_S3_ENDPOINT: urlOf(/^https?$/, 'http://127.0.0.1:8333').optional(),
  AWS_REGION: z.string().default('us-east-1'),
  AWS_ACCESS_KEY_ID: secret(),
  AWS_SECRET_ACCESS_KEY: secret(),
  HELDOUT_STRATEGY_GB: positive('gigabytes', 5),
  HELDOUT_TOKEN_GB: positive('gigabytes', 100),
  HELDOUT_UNUSED_BLOB_HOURS: positive('hours', 24),
  HELDOUT_CACHE_GB: positive('gigabytes', 20),
  HELDOUT_CACHE_DIR: z.string().optional(),
  HELDOUT_METRICS_TOKEN: secret(),
  HELDOUT_AUDITOR_TOKEN: secret(),
  GEMINI_API_KEY: secret(),
  GEMINI_BASE_URL: urlOf(/^https?$/, 'http://127.0.0.1:9000').optional(),
  HELDOUT_MODEL_URL: urlOf(/^https?$/, 'http://127.0.0.1:11434/v1').optional(),
  HELDOUT_MODEL_KEY: secret(),
  HELDOUT_MODELS: models('gemini-3.8-flash,gemini-3.6-flash'),
  HELDOUT_AUDITOR_MODELS: models('gemini-3.5-flash-lite'),
  HELDOUT_MODEL_TIMEOUT_MS: count(100, 120_000),
};

export type SettingName = keyof typeof SETTINGS;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];
export type Setting<Name extends SettingName> = z.infer<(typeof SETTINGS)[Name]>;

/** Read one at a time, so that a command is stopped only by a setting that it uses. */
export function setting<Name extends SettingName>(name: Name): Setting<Name> {
  const text = process.env[name]?.trim();
  const parsed = SETTINGS[name].safeParse(text === '' ? undefined : text);
  // The value stays out of the message, since it may hold a password.
  if (!parsed.success) throw new UsageError(`${name} ${parsed.error.issues[0]!.message}.`);
  return parsed.data as Setting<Name>;
}

export function requiredSetting<Name extends SettingName>(
  name: Name,
  hint: string,
): NonNullable<Setting<Name>> {
  const value = setting(name);
  if (value === undefined) throw new UsageError(`${name} is not set. ${hint}`);
  return value;
}

/** A setting in gigabytes, in bytes. */
export const sizeSetting = (name: Extract<SettingName, `${string}_GB`>): number =>
  Math.round(setting(name) * 1e9);

const SHORTEST_TOKEN = 20;

/** A warning for each token that is set and could be guessed. */
export function weakTokens(): string[] {
  return ['HELDOUT_ADMIN_TOKEN', 'HELDOUT_AUDITOR_TOKEN']
    .filter((name) => (process.env[name]?.trim().length || Infinity) < SHORTEST_TOKEN)
    .map((name) => `${name} is short enough to guess.`);
}

/** The environment wins over the file. */
export function loadDotEnv(path = '.env'): void {
  // Python projects often keep a virtual environment under this name.
  if (!existsSync(path) || statSync(path).isDirectory()) return;
  for (const [name, value] of Object.entries(parse(readTextFile(path, 'Settings'))))
    process.env[name] ??= value;
}
