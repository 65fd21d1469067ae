import { EXIT, exitAfter } from '@heldout/cli-kit';
import { labs } from '@heldout/labs';
import { loadDotEnv, packageVersion } from '@heldout/platform';
import { Command } from 'commander';
import { addArenas } from './admin/arenas';
import { addCases } from './admin/cases';
import { addKeys } from './admin/keys';
import { addNotify } from './admin/notify';
import { addReview } from './admin/review';
import { addTeams } from './admin/teams';
import { addTokens } from './admin/tokens';
import { addArtifacts } from './inspect/artifacts';
import { addExperience } from './inspect/experience';
import { addLedger } from './inspect/ledger';
import { addReceipts } from './inspect/receipts';
import { addRecord } from './inspect/record';
import { addReport } from './inspect/report';
import { addAgents } from './lab/agents';
import { addProject } from './project/commands';
import { addPlan } from './project/plan';
import { addBackups } from './serve/backups';
import { addServers } from './serve/commands';
import { addDemo } from './serve/demo';
import { addDoctor } from './serve/doctor';
import { addCheck } from './trial/check';
import { addClaims } from './trial/claims';
import { addCompare } from './trial/compare';
import { addPractice } from './trial/practice';
import { addProposals } from './trial/proposals';
import { addSubmit } from './trial/submit';
import { addSweep } from './trial/sweep';
import { addSweeps } from './trial/sweeps';

const program = new Command('heldout')
  .description(
    'A promotion gate: nothing counts until it beats the champion, by a margin, on cases it cannot see.',
  )
  .version(packageVersion())
  .enablePositionalOptions()
  .showHelpAfterError('(add --help for usage)')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.ok : EXIT.badInput));

const GROUPS = {
  'Try a change:': [
    addCompare,
    addSubmit,
    addCheck,
    addPractice,
    addSweep,
    addSweeps,
    addProposals,
    addClaims,
  ],
  'Your project:': [addProject, addPlan],
  'Look at the record:': [addReceipts, addRecord, addLedger, addReport, addArtifacts, addExperience],
  'Administer:': [addArenas, addCases, addTokens, addTeams, addKeys, addNotify, addReview],
  'Serve:': [addServers, addBackups, addDemo, addDoctor],
  'Agents and labs:': [addAgents, ...labs.map((lab) => lab.addCommands)],
};

for (const [heading, adders] of Object.entries(GROUPS)) {
  program.commandsGroup(heading);
  for (const add of adders) add(program);
}

await exitAfter(async () => {
  loadDotEnv();
  await program.parseAsync();
});
