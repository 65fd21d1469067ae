import {
  assignedValues,
  type ClientFlags,
  connect,
  describeObjectives,
  printResult,
  repeated,
  type ChangeFlags,
  readChanges,
  sendAhead,
  withClientFlags,
  withChangeFlags,
} from '@heldout/cli-kit';
import { type Arena, awaitsCap, LIMITS } from '@heldout/contracts';
import { objectivesOf } from '@heldout/decision';
import { showcase } from '@heldout/labs';
import { brief, counted, shortId, table } from '@heldout/wording';
import type { Command } from 'commander';

interface CreateFlags extends ClientFlags, ChangeFlags {
  domain: string;
  description?: string;
  config?: string[];
  policy?: string[];
}

export function addArenas(program: Command): void {
  const arenas = program
    .command('arenas')
    .description('list, show and create arenas; change a policy; roll back; archive');

  withClientFlags(arenas.command('list [arena]', { isDefault: true }).alias('show'))
    .description('list the arenas, or show one')
    .option('--archived', 'list the archived ones')
    .action(async (name: string | undefined, flags: ClientFlags & { archived?: boolean }) => {
      if (name !== undefined) printResult(flags, await connect(flags).arena(name), describeArena);
      else
        printResult(flags, { items: await connect(flags).arenas(flags), next: null }, ({ items }) =>
          listArenas(items),
        );
    });

  withClientFlags(withChangeFlags(arenas.command('create <arena>')))
    .description('open an arena; --set, --file, --dir and --git make its first champion')
    .requiredOption('--domain <domain>', `such as ${showcase.domain}`)
    .option('--description <text>')
    .option('--config <NAME=VALUE>', "the domain's config (repeatable)", repeated)
    .option('--policy <NAME=VALUE>', 'a field of the policy (repeatable)', repeated)
    .action(async (name: string, flags: CreateFlags) => {
      const changes = await readChanges(flags);
      const client = connect(flags);
      await sendAhead(client, undefined, changes, flags);
      const arena = await client.createArena({
        name,
        domain: flags.domain,
        description: flags.description,
        config: assignedValues(flags.config, '--config'),
        policy: assignedValues(flags.policy, '--policy'),
        champion: changes.patch,
      });
      printResult(flags, arena, describeArena);
    });

  withClientFlags(arenas.command('policy <arena> <NAME=VALUE...>'))
    .description('change the policy for later trials')
    .action(async (name: string, changes: string[], flags: ClientFlags) => {
      printResult(
        flags,
        await connect(flags).changePolicy(name, assignedValues(changes, 'policy')),
        describeArena,
      );
    });

  withClientFlags(arenas.command('config <arena> <NAME=VALUE...>'))
    .description('change the config; running trials begin anew, and a frontier starts empty')
    .action(async (name: string, changes: string[], flags: ClientFlags) => {
      const client = connect(flags);
      const config = { ...(await client.arena(name)).config, ...assignedValues(changes, 'config') };
      printResult(flags, await client.changeArena(name, { config }), describeArena);
    });

  for (const [verb, description] of Object.entries({
    archive: 'cancel its work and close it; its record stays readable',
    unarchive: 'open it again',
  })) {
    withClientFlags(arenas.command(`${verb} <arena>`))
      .description(description)
      .action(async (name: string, flags: ClientFlags) => {
        printResult(
          flags,
          await connect(flags).setArchived(name, verb === 'archive'),
          () => `The arena "${name}" is ${verb === 'archive' ? 'archived' : 'open'}.`,
        );
      });
  }

  withClientFlags(arenas.command('rollback <arena>'))
    .description('return to a former champion')
    .option('--to <id>', 'default: the one that the present champion replaced')
    .option('--reason <text>', 'kept on the ledger')
    .action(async (name: string, flags: ClientFlags & { to?: string; reason?: string }) => {
      printResult(
        flags,
        await connect(flags).rollBack(name, { to: flags.to, reason: flags.reason }),
        (arena) =>
          `Rolled back. The champion is now ${shortId(arena.champion.id)}.\n\n${describeArena(arena)}`,
      );
    });
}

function listArenas(arenas: Arena[]): string {
  return table(
    ['arena', 'domain', 'rule', 'margin', 'trials', 'champion'],
    arenas.map(({ name, domain, policy, budget, champion, deterministic }) => [
      name,
      domain,
      policy.rule,
      policy.rule === 'frontier' && deterministic ? '' : policy.margin,
      budget.trials,
      policy.rule === 'frontier' ? '' : champion.id.slice(0, 12),
    ]),
  );
}

function describeArena({
  name,
  description,
  domain,
  domainVersion,
  config,
  champion,
  policy,
  metrics,
  budget,
  head,
  archivedAt,
  caseSets,
  deterministic,
}: Arena): string {
  const pairs = (values: object) =>
    Object.entries(values)
      .map(([key, value]) => `${key}=${JSON.stringify(value)}`)
      .join(' ');
  const isFrontier = policy.rule === 'frontier';
  const names = Object.keys({ ...champion.files, ...champion.blobs });
  const files = names.length > LIMITS.strategyFiles ? [counted(names.length, 'file')] : names;
  return [
    description ? `${name}: ${description}` : name,
    ...(archivedAt ? [`  ARCHIVED  since ${archivedAt}`] : []),
    `  domain    ${domain} v${domainVersion} ${pairs(config)}`,
    `  metrics   ${metrics.map((metric) => `${metric.name} (${metric.direction}, ${awaitsCap(metric) ? 'no cap set yet' : `${metric.min} to ${metric.max}`})`).join(', ')}`,
    ...(isFrontier
      ? [
          `  frontier  ${describeObjectives(objectivesOf(policy, metrics))}; "heldout frontier ${name}" lists it`,
        ]
      : []),
    isFrontier ? `  baseline  ${champion.id}, the default parent` : `  champion  ${champion.id}`,
    `            ${[pairs(champion.params), ...files].join(' ')}`,
    `  policy    ${pairs(policy)}`,
    `  trials    ${budget.trials}; ${isFrontier && deterministic ? 'each strategy is run once' : `the next has alpha ${brief(budget.nextAlpha)}`}`,
    ...Object.values(caseSets).map(({ name, size }) => `  set       ${name}: ${counted(size, 'case')}`),
    ...(budget.trialsLeft === null
      ? []
      : [`  left      ${counted(budget.trialsLeft, 'trial')} on the private set`]),
    ...(budget.evaluationsLeft === null
      ? []
      : [`  left      ${counted(budget.evaluationsLeft, 'evaluation')}`]),
    `  head      ${head.hash} (entry ${head.seq})`,
  ].join('\n');
}
