import { Option, type Command } from 'commander';
import type { Values } from '../../problem/objectives';
import { PROPOSER_NAMES, type ProposerName } from '../../run/settings/proposers';
import { DEFAULT_SETTINGS, type Settings } from '../../run/settings/settings';
import { BadInput } from '../exit';
import { notNegative, positive, target, whole, wholeFrom } from './numbers';

export interface SettingFlags {
  readonly proposer?: ProposerName;
  readonly seed?: number;
  readonly population?: number;
  readonly generations?: number;
  readonly batchSize?: number;
  readonly repairRounds?: number;
  readonly failureExamples?: number;
  readonly concurrency?: number;
  readonly queue?: string;
  readonly async?: boolean;
  readonly minBatch?: number;
  readonly failureInsights?: boolean;
  readonly constraintGuide?: boolean;
  readonly performanceInsights?: boolean;
  readonly budget?: number;
  readonly maxCost?: number;
  readonly maxTokens?: number;
  readonly maxTime?: number;
  /** For these two, false drops the setting. */
  readonly target?: Values | false;
  readonly patience?: number | false;
  readonly stopOnFailure?: boolean;
  readonly retries?: number;
  readonly callTimeout?: number;
  readonly callConcurrency?: number;
  readonly temperature?: number;
  readonly maxOutputTokens?: number;
  readonly priceIn?: number;
  readonly priceOut?: number;
}

const ASYNC = 'do not wait for slow evaluations; the same seed may then give another run';
const MIN_BATCH = 'the fewest candidates in a round of builtin or hybrid (default: 1)';

export function addSearchFlags(command: Command): void {
  const { population, generations, batchSize, repairRounds, failureExamples, concurrency } = DEFAULT_SETTINGS;
  command
    .optionsGroup('Search:')
    .addOption(
      new Option('--proposer <name>', 'default: hybrid if a model is named, else builtin').choices(
        PROPOSER_NAMES,
      ),
    )
    .option('--seed <n>', 'the same seed gives the same run (default: random)', whole)
    .option(
      '--population <n>',
      `valid candidates wanted from each generation (default: ${population})`,
      wholeFrom(1),
    )
    .option('--generations <n>', `default: ${generations ?? ''}, or unlimited with --budget`, wholeFrom(0))
    .option('--batch-size <n>', `candidates asked for in one call (default: ${batchSize})`, wholeFrom(1))
    .option('--repair-rounds <n>', `further calls in a generation (default: ${repairRounds})`, wholeFrom(0))
    .option(
      '--failure-examples <n>',
      `failures shown for the constraint guide (default: ${failureExamples})`,
      wholeFrom(1),
    )
    .option('--concurrency <n>', `evaluations in flight (default: ${concurrency})`, wholeFrom(1))
    .option('--async', ASYNC)
    .option('--min-batch <n>', MIN_BATCH, wholeFrom(1))
    .option('--no-failure-insights', 'do not diagnose failures')
    .option('--no-constraint-guide', 'do not write the constraint guide')
    .option('--no-performance-insights', 'do not write performance insights');
}

export function addResumeSearchFlags(command: Command): void {
  command
    .optionsGroup('Search:')
    .addOption(new Option('--proposer <name>', 'who proposes from now on').choices(PROPOSER_NAMES))
    .option('--generations <n>', 'in all, with those that are done', wholeFrom(0))
    .option('--concurrency <n>', 'evaluations in flight', wholeFrom(1))
    .option('--async', ASYNC)
    .option('--no-async', 'go in rounds again')
    .option('--min-batch <n>', MIN_BATCH, wholeFrom(1));
}

export function addCeilingFlags(command: Command): void {
  command
    .optionsGroup('Ceilings:')
    .option('--budget <n>', 'evaluations', wholeFrom(0))
    .option('--max-cost <usd>', 'dollars; needs --price-in and --price-out', positive)
    .option('--max-tokens <n>', 'input and output tokens together', wholeFrom(1))
    .option('--max-time <seconds>', 'time spent running', positive)
    .option(
      '--target <name=value>',
      'stop once a candidate is this good; repeat it for more objectives',
      target,
    )
    .option(
      '--patience <n>',
      'stop after this many evaluations without a new member of the front',
      wholeFrom(1),
    )
    .option('--stop-on-failure', 'pause when an evaluation fails');
}

export function addCallFlags(command: Command): void {
  const { retry, callConcurrency } = DEFAULT_SETTINGS;
  command
    .optionsGroup('Model calls:')
    .option('--retries <n>', `0 turns them off (default: ${retry.retries})`, wholeFrom(0))
    .option(
      '--call-timeout <seconds>',
      `for one attempt; 0 turns it off (default: ${retry.timeoutMs / 1000})`,
      notNegative,
    )
    .option('--call-concurrency <n>', `calls in flight (default: ${callConcurrency})`, wholeFrom(1))
    .option('--temperature <t>', 'default: none is sent', notNegative)
    .option(
      '--max-output-tokens <n>',
      'the output cap of each call (default: sized to the call)',
      wholeFrom(1),
    )
    .option('--price-in <usd>', 'for a million input tokens', notNegative)
    .option('--price-out <usd>', 'for a million output tokens', notNegative);
}

/** The settings that the flags name, and no others. */
export function settingsFrom(flags: SettingFlags, { retry }: Pick<Settings, 'retry'>): Partial<Settings> {
  const { priceIn, priceOut, retries = retry.retries, callTimeout } = flags;
  if ((priceIn === undefined) !== (priceOut === undefined))
    throw new BadInput('Give --price-in and --price-out together.');
  const settings: Partial<Settings> = {
    proposer: flags.proposer,
    seed: flags.seed,
    population: flags.population,
    generations: flags.generations,
    batchSize: flags.batchSize,
    repairRounds: flags.repairRounds,
    failureExamples: flags.failureExamples,
    concurrency: flags.concurrency,
    queueConcurrency: flags.queue === undefined ? undefined : flags.concurrency,
    async: flags.async,
    minBatch: flags.minBatch,
    failureInsights: flags.failureInsights,
    constraintGuide: flags.constraintGuide,
    performanceInsights: flags.performanceInsights,
    budget: flags.budget,
    maxCostUsd: flags.maxCost,
    maxTokens: flags.maxTokens,
    maxSeconds: flags.maxTime,
    targets: flags.target === false ? null : flags.target,
    patience: flags.patience === false ? null : flags.patience,
    stopOnFailure: flags.stopOnFailure,
    retry: { ...retry, retries, timeoutMs: callTimeout === undefined ? retry.timeoutMs : callTimeout * 1000 },
    callConcurrency: flags.callConcurrency,
    temperature: flags.temperature,
    maxOutputTokens: flags.maxOutputTokens,
    price: priceIn !== undefined && priceOut !== undefined ? { input: priceIn, output: priceOut } : undefined,
  };
  return Object.fromEntries(Object.entries<unknown>(settings).filter(([, value]) => value !== undefined));
}
