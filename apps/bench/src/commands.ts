import { threadsOption } from '@heldout/cli';
import { EXIT, print, printError, printResult, wholeNumber } from '@heldout/cli-kit';
import { DEFAULT_POLICY, LIMITS } from '@heldout/contracts';
import { type Command, Option } from 'commander';
import type { CallsBenchOptions } from './calls';
import type { ConsoleBenchOptions } from './console';
import type { ExternalBenchOptions } from './external';
import type { FaultsBenchOptions } from './faults/run';
import { GATE_BENCH_DEFAULTS, type GateBenchOptions, runGateBench } from './gate';
import { formatGateBench } from './gate-format';
import type { GrowthBenchOptions } from './growth';
import type { HoldBenchOptions } from './hold';
import type { JudgingBenchOptions } from './judging/run';
import type { KernelBenchOptions } from './kernel';
import type { LadderOptions } from './ladder/protocol';
import { LARGEST_SAMPLE } from './ladder/student-t';
import type { RecoveryOptions } from './laws/recovery';
import type { MechanismBenchOptions } from './mechanism';
import type { ReuseBenchOptions } from './reuse/run';
import type { SandboxBenchOptions } from './sandbox';
import type { ScaleBenchOptions } from './scale';
import type { SlotsBenchOptions } from './slots';
import type { StallsBenchOptions } from './stalls/run';
import type { StrategyBenchOptions } from './strategies';
import type { TeamsBenchOptions } from './teams/run';

type WithJson<Options> = Options & { json?: boolean };

function report<Report extends { ok: boolean }>(
  json: boolean | undefined,
  result: Report,
  format: (result: Report) => string,
): void {
  printResult({ json }, result, format);
  if (!result.ok) process.exitCode = EXIT.fault;
}

export function addBenchmarks(bench: Command): void {
  bench
    .command('gate')
    .description("simulate the rule's power and error rates, beside simpler rules")
    .option('--trials <n>', 'trials behind each rate', wholeNumber(1, 1_000_000), GATE_BENCH_DEFAULTS.trials)
    .option(
      '--arenas <n>',
      'arenas behind each share of arenas',
      wholeNumber(1, 100_000),
      GATE_BENCH_DEFAULTS.arenas,
    )
    .option('--seed <seed>', 'the same seed gives the same figures', GATE_BENCH_DEFAULTS.seed)
    .option('--json', 'print JSON')
    .action(({ json, ...options }: WithJson<GateBenchOptions>) =>
      report(json, runGateBench(options), formatGateBench),
    );

  bench
    .command('reuse')
    .description(
      'simulate a private set under its budget: false promotions, power, and the gain from stacking',
    )
    .option('--arenas <n>', 'arenas behind each share of arenas', wholeNumber(1, 100_000), 1000)
    .option('--climbs <n>', 'arenas behind each mean gain', wholeNumber(2, 100_000), 4000)
    .option('--trials <n>', 'trials behind each figure of power', wholeNumber(1, 1_000_000), 10_000)
    .option('--seed <seed>', 'the same seed gives the same figures', 'heldout')
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<ReuseBenchOptions>) => {
      const [{ runReuseBench }, { formatReuseBench }] = await Promise.all([
        import('./reuse/run'),
        import('./reuse/format'),
      ]);
      report(json, runReuseBench(options), formatReuseBench);
    });

  bench
    .command('kernel')
    .description('time the causal kernel, alone and through HTTP and the queue')
    .option('--worlds <n>', 'worlds in each round', wholeNumber(1, LIMITS.sweepCases), 20_000)
    .option('--rounds <n>', 'rounds after the warm-up', wholeNumber(1, 100), 9)
    .addOption(threadsOption())
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<KernelBenchOptions>) => {
      const { formatKernelBench, runKernelBench } = await import('./kernel');
      report(json, await runKernelBench(options), formatKernelBench);
    });

  bench
    .command('strategies')
    .description(
      'climb the ladder of example strategies on the hard suite, beside knobs, shortcuts and an oracle',
    )
    .option('--runs <n>', 'climbs, each in a new arena', wholeNumber(1, 100), 10)
    .option('--worlds <n>', 'practice worlds behind each score', wholeNumber(100, 100_000), 2000)
    .addOption(threadsOption())
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<StrategyBenchOptions>) => {
      const [{ runStrategyBench }, { formatStrategyBench }] = await Promise.all([
        import('./strategies'),
        import('./strategies-format'),
      ]);
      report(json, await runStrategyBench(options), formatStrategyBench);
    });

  bench
    .command('mechanism')
    .description(
      "score the mechanism lab's agents under each condition, and put a trade and a winner to the rule",
    )
    .option('--lifetimes <n>', 'lifetimes of each agent under each condition', wholeNumber(2, 10_000), 30)
    .option(
      '--max-cases <n>',
      'the most cases of each trial',
      wholeNumber(1, LIMITS.trialCases),
      DEFAULT_POLICY.maxCases,
    )
    .option('--seed <seed>', 'the same seed gives the same scores', 'mechanism')
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<MechanismBenchOptions>) => {
      const [{ runMechanismBench }, { formatMechanismBench }] = await Promise.all([
        import('./mechanism'),
        import('./mechanism-format'),
      ]);
      report(json, await runMechanismBench(options), formatMechanismBench);
    });

  bench
    .command('ladder')
    .description(
      'score ways to settle a claim, from "always null" to the full process, against known answers',
    )
    .option('--questions <n>', 'how many of the bank, from the first', wholeNumber(1, 60), 60)
    .option('--draws <n>', 'times that each is asked, on fresh seeds', wholeNumber(1, LARGEST_SAMPLE), 3)
    .option('--max-cases <n>', 'the most seeds of each trial', wholeNumber(1, LIMITS.trialCases), 3000)
    .option('--seed <seed>', 'the same seed gives the same answers', 'ladder')
    .option('--truth', "measure the bank's answers again instead, and compare them with those recorded")
    .addOption(threadsOption())
    .option('--json', 'print JSON')
    .action(async ({ json, truth, ...options }: WithJson<LadderOptions & { truth?: boolean }>) => {
      const [{ measureBank, runLadder }, { protocolOf }, { formatBank, formatLadder, formatProtocol }] =
        await Promise.all([import('./ladder/run'), import('./ladder/protocol'), import('./ladder/format')]);
      if (truth) {
        report(json, await measureBank(options), formatBank);
        return;
      }
      const protocol = protocolOf(options);
      (json ? printError : print)(formatProtocol(protocol));
      report(json, await runLadder(protocol, options.threads), formatLadder);
    });

  bench
    .command('scale')
    .description(
      'time more workers against fewer, and find the ceiling of a gate, on a throwaway PostgreSQL and Redis',
    )
    .option(
      '--worlds <n>',
      'worlds for each worker in each round',
      wholeNumber(1, LIMITS.sweepCases / 2),
      30_000,
    )
    .option('--rounds <n>', 'rounds', wholeNumber(1, 100), 5)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<ScaleBenchOptions>) => {
      const [{ runScaleBench }, { formatScaleBench }] = await Promise.all([
        import('./scale'),
        import('./scale-format'),
      ]);
      report(json, await runScaleBench(options), formatScaleBench);
    });

  bench
    .command('external')
    .description('run real trials through a Python evaluator, on a throwaway PostgreSQL and Redis')
    .option('--trials <n>', 'trials for each row', wholeNumber(5, 10_000), 50)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<ExternalBenchOptions>) => {
      const { formatExternalBench, runExternalBench } = await import('./external');
      report(json, await runExternalBench(options), formatExternalBench);
    });

  bench
    .command('calls')
    .description('time calls to an instant URL grader through serve, against a bare keep-alive loop')
    .option(
      '--calls <n>',
      'calls in each sweep and each trial',
      wholeNumber(100, 2 * LIMITS.trialCases),
      20_000,
    )
    .option('--rounds <n>', 'rounds after the warm-up', wholeNumber(1, 30), 3)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<CallsBenchOptions>) => {
      const { formatCallsBench, runCallsBench } = await import('./calls');
      report(json, await runCallsBench(options), formatCallsBench);
    });

  bench
    .command('compare')
    .description('simulate the errors and the power of heldout compare, and time it')
    .option('--runs <n>', 'comparisons in each row', wholeNumber(100, 1_000_000), 20_000)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<{ runs: number }>) => {
      const { formatCompareBench, runCompareBench } = await import('./compare/run');
      report(json, await runCompareBench(options), formatCompareBench);
    });

  bench
    .command('slots')
    .description('time a large fleet of slots on calls that wait a second, against the ideal')
    .option('--slots <n>', 'calls at once', wholeNumber(1, 10_000), 1000)
    .option('--turns <n>', 'calls for each slot', wholeNumber(1, 1000), 60)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<SlotsBenchOptions>) => {
      const { formatSlotsBench, runSlotsBench } = await import('./slots');
      report(json, await runSlotsBench(options), formatSlotsBench);
    });

  bench
    .command('memory')
    .description('measure what serve holds when it is idle after the demo')
    .option('--json', 'print JSON')
    .action(async ({ json }: WithJson<object>) => {
      const { formatMemoryBench, runMemoryBench } = await import('./memory');
      report(json, await runMemoryBench(), formatMemoryBench);
    });

  bench
    .command('files')
    .description("take a large file through submit, a trial and champion, and measure each process's memory")
    .option('--mb <n>', 'its size, in megabytes', wholeNumber(1, 5000), 1000)
    .option('--json', 'print JSON')
    .action(async ({ json, mb }: WithJson<{ mb: number }>) => {
      const { formatFilesBench, runFilesBench } = await import('./files');
      report(json, await runFilesBench(mb), formatFilesBench);
    });

  bench
    .command('stalls')
    .description("send a gate the heaviest that its limits allow, and time its event loop's longest stall")
    .option('--only <scenarios...>', 'run only these')
    .option('--serve', 'measure "heldout serve", in place of a gate on a throwaway PostgreSQL and Redis')
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<StallsBenchOptions>) => {
      const { formatStallsBench, runStallsBench } = await import('./stalls/run');
      report(json, await runStallsBench(options), formatStallsBench);
    });

  bench
    .command('sandbox')
    .description('time what the sandbox adds to a call, against a bare "bwrap true"')
    .option('--calls <n>', 'calls behind each figure', wholeNumber(5, 100_000), 200)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<SandboxBenchOptions>) => {
      const { formatSandboxBench, runSandboxBench } = await import('./sandbox');
      report(json, await runSandboxBench(options), formatSandboxBench);
    });

  bench
    .command('hold')
    .description("check that a proposer's wait does not rank its losers, on a throwaway PostgreSQL and Redis")
    .option('--rounds <n>', 'challengers of each gain', wholeNumber(4, 1000), 8)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<HoldBenchOptions>) => {
      const { formatHoldBench, runHoldBench } = await import('./hold');
      report(json, await runHoldBench(options), formatHoldBench);
    });

  bench
    .command('faults')
    .description("check that a grader's faults decide no verdict, on a throwaway PostgreSQL and Redis")
    .option('--trials <n>', 'real trials of each kind', wholeNumber(1, 10_000), 100)
    .option('--simulated <n>', 'simulated trials of each kind', wholeNumber(1, 1_000_000), 2000)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<FaultsBenchOptions>) => {
      const { formatFaultsBench, runFaultsBench } = await import('./faults/run');
      report(json, await runFaultsBench(options), formatFaultsBench);
    });

  bench
    .command('teams')
    .description('put ten teams through two gates and three workers, under faults and rolling restarts')
    .option('--proposals <n>', 'in all', wholeNumber(10, 1_000_000), 10_000)
    .option('--seed <seed>', 'fixes the challengers, the order of the faults and their victims', 'teams')
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<TeamsBenchOptions>) => {
      const { formatTeamsBench, runTeamsBench } = await import('./teams/run');
      report(json, await runTeamsBench(options), formatTeamsBench);
    });

  bench
    .command('laws')
    .description('recover altered textbook formulas with "heldout law"')
    .option('--seconds <n>', 'for each', wholeNumber(1, 3600), 20)
    .option('--seed <seed>', 'fixes the constants, the exponents and the rows', 'laws')
    .option('--tuning', 'take the list that the search was tuned on')
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<RecoveryOptions>) => {
      const { formatRecovery, runRecovery } = await import('./laws/recovery');
      report(json, await runRecovery(options), formatRecovery);
    });

  bench
    .command('law-arena')
    .description('score curves, examples and an oracle in the law arena, and then evolve its knobs')
    .option('--generations <n>', 'how many', wholeNumber(1, 100_000), 300)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<{ generations: number }>) => {
      const { formatLawArena, runLawArena } = await import('./laws/arena');
      report(json, await runLawArena(options), formatLawArena);
    });

  bench
    .command('judging')
    .description('measure batches, kept scores, a biased judge and caps, on a throwaway PostgreSQL and Redis')
    .option('--trials <n>', 'trials behind each rate', wholeNumber(1, 10_000), 200)
    .addOption(
      new Option('--only <parts...>', 'run only these').choices([
        'batch',
        'kept',
        'drift',
        'judge',
        'latency',
      ]),
    )
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<JudgingBenchOptions>) => {
      const { formatJudgingBench, runJudgingBench } = await import('./judging/run');
      report(json, await runJudgingBench(options), formatJudgingBench);
    });

  bench
    .command('console')
    .description('time opening a long arena and a short one in Chromium, on a throwaway PostgreSQL and Redis')
    .option('--receipts <n>', 'receipts of the long one', wholeNumber(100, 1_000_000), 10_000)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<ConsoleBenchOptions>) => {
      const { formatConsoleBench, runConsoleBench } = await import('./console');
      report(json, await runConsoleBench(options), formatConsoleBench);
    });

  bench
    .command('growth')
    .description('compare memory and request times at two sizes, on a throwaway PostgreSQL and Redis')
    .option('--cases <n>', 'cases of the larger sweep', wholeNumber(10, LIMITS.sweepCases), 1_000_000)
    .option('--entries <n>', 'entries of the longer ledger', wholeNumber(1000, 10_000_000), 100_000)
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: WithJson<GrowthBenchOptions>) => {
      const { formatGrowthBench, runGrowthBench } = await import('./growth');
      report(json, await runGrowthBench(options), formatGrowthBench);
    });
}
