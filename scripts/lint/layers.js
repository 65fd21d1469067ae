// Imports point down these lists. A folder that is not listed has the place of the nearest one above it that is.

/** Each project's tag is its layer, and a layer may use itself and those that it names. */
export const PROJECT_LAYERS = {
  bench: ['cli', 'cli-kit', 'gate', 'worker', 'agents', 'store', 'adapters', 'domains', 'core'],
  cli: ['gate', 'worker', 'auditor', 'labs', 'cli-kit', 'agents', 'store', 'adapters', 'domains', 'core'],
  // The gate is handed its domains, so it cannot hold a special case for one.
  gate: ['store', 'adapters', 'core'],
  worker: ['adapters', 'domains', 'core'],
  auditor: ['adapters', 'core'],
  action: ['adapters', 'core'],
  // The console is a client like any other: it has the public API, and nothing of the gate's.
  console: ['views', 'console-kit', 'core'],
  // A domain's commands and pages are projects of their own, so that neither reaches a worker.
  labs: ['cli-kit', 'adapters', 'domains', 'core'],
  views: ['console-kit', 'domains', 'core'],
  'cli-kit': ['adapters', 'core'],
  'console-kit': ['core'],
  // Proposers are clients. No server but the command line's may import one.
  agents: ['adapters', 'core'],
  // The one adapter that reaches the database.
  store: ['adapters', 'core'],
  adapters: ['core'],
  domains: ['core'],
  core: [],
};

export const FOLDER_LAYERS = {
  'apps/gate/src': [
    '.',
    'api',
    'api/server',
    'api/agents',
    'api/routes',
    'api/http',
    'views',
    'features',
    'features/upgrades',
    'features/arena-admin',
    'features/tokens',
    'features/housekeeping',
    'features/notifications',
    'features/audits',
    'features/worlds',
    'features/claims',
    'features/confirmation',
    'features/frontier',
    'features/check',
    'features/promotion',
    'contest',
    'contest/intake',
    'contest/verdicts',
    'contest/sweeps',
    'contest/trials',
    'contest/state',
    'contest/proposals',
    'contest/kinds',
    'runs',
    'runs/collect',
    'runs/dispatch',
    'runs/artifacts',
    'runs/state',
    'runs/queue',
    'arenas',
    'arenas/keys',
    'arenas/terms',
    'arenas/case-sets',
    'arenas/state',
    'arenas/strategies',
    'base',
  ],
  'apps/cli/src': ['.', 'serve', 'lab', 'admin', 'project', 'trial', 'inspect'],
};

/** The folder of the gate that writes each table. */
export const TABLE_WRITERS = {
  'features/audits': ['audit'],
  'features/claims': ['claim'],
  'features/frontier': ['placing'],
  'features/notifications': ['receiver', 'notification'],
  'features/tokens': ['token'],
  'features/worlds': ['discovery', 'discoveryStep'],
  contest: ['proposal', 'idempotencyKey', 'receipt', 'heldReceipt', 'evidence'],
  runs: ['run', 'shard', 'shardResult', 'artifact', 'artifactUse', 'worker'],
  arenas: [
    'arena',
    'entry',
    'reign',
    'publicKey',
    'strategy',
    'sighting',
    'caseSet',
    'caseRow',
    'caseSurvey',
  ],
  base: ['event'],
};
