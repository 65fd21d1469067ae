// What a thread of the gate's runs. It loads no server, and like the gate it is handed the domains.
import type { DomainRegistry } from '@heldout/scoring';
import { exampleFor } from './api/agents/example-challenger';
import { exchangeMcp } from './api/agents/mcp-exchange';
import { parseNamedBody } from './api/http/parse-body';
import { FILE_TASKS } from './arenas/case-sets/file-tasks';
import { SURVEY_TASKS } from './arenas/case-sets/survey-tasks';
import { STRATEGY_TASKS } from './arenas/strategies/strategy-tasks';
import { checkConfig } from './arenas/terms/check-config';
import { newArenaTerms } from './arenas/terms/new-arena';
import { answerer, type TaskCall, type TaskReply } from './base/threads/task';
import { hashOfRequest } from './contest/intake/request-hash';
import { planSweep } from './contest/sweeps/sweep-sides';
import { draftFromResults } from './contest/verdicts/draft-from-results';
import { figuresInEvidence } from './views/stats/figures-in-evidence';

export function gateThread(domains: DomainRegistry): (call: TaskCall) => Promise<TaskReply> {
  const tasks = [
    parseNamedBody,
    ...STRATEGY_TASKS,
    checkConfig,
    newArenaTerms,
    hashOfRequest,
    planSweep,
    exampleFor,
    exchangeMcp,
    ...FILE_TASKS,
    ...SURVEY_TASKS,
    draftFromResults,
    figuresInEvidence,
  ];
  return answerer(tasks, domains);
}
