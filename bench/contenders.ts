import { traceOf, type Trace } from '../src/analysis/comparison/curves';
import { openOnMachine } from '../src/cli/evaluators';
import { commandOptions } from '../src/cli/flags/command';
import type { OpenEvaluator } from '../src/evaluators/evaluator';
import type { Model } from '../src/models/model';
import type { Problem } from '../src/problem/schema';
import { memoryLog } from '../src/run/log/journal';
import type { ProposerName } from '../src/run/settings/proposers';
import { settingsWith } from '../src/run/settings/settings';
import type { RunState } from '../src/run/state/state';
import { Run } from '../src/searches/run';

/** A problem as the contenders see it, with its evaluator. */
export interface Benchmark extends OpenEvaluator {
  readonly problem: Problem;
}

export interface Outcome {
  readonly trace: Trace;
  /** Of the processor. Ours has the whole run in it, and Optuna's only its sampler. */
  readonly seconds: number;
}

export interface Contender {
  readonly name: string;
  readonly isPeer: boolean;
  run(benchmark: Benchmark, seed: number, budget: number): Promise<Outcome>;
}

export function benchmarkFor(problem: Problem, keepReference: boolean): Benchmark {
  const shown = { ...problem, reference: keepReference ? { point: problem.reference?.point } : undefined };
  return { problem: shown, ...openOnMachine(shown, commandOptions({})) };
}

/** One run of the real engine, at the default settings. */
export async function runOf(
  benchmark: Benchmark,
  proposer: ProposerName,
  seed: number,
  budget: number,
  model?: Model,
): Promise<RunState> {
  const run = await Run.create(benchmark.problem, settingsWith({ proposer, budget, seed }), {
    log: memoryLog(),
  });
  const { status, reason, message } = await run.start({ ...benchmark, model });
  if (status === 'failed' || reason === 'provider' || reason === 'evaluator')
    throw new Error(`${benchmark.problem.name}, seed ${seed}: ${message}`);
  return run.state;
}

export function ours(
  name: string,
  proposer: ProposerName,
  modelFor: (benchmark: Benchmark, seed: number) => Promise<Model | undefined>,
): Contender {
  return {
    name,
    isPeer: false,
    async run(benchmark, seed, budget) {
      const model = await modelFor(benchmark, seed);
      const before = process.cpuUsage();
      const state = await runOf(benchmark, proposer, seed, budget, model);
      const { user, system } = process.cpuUsage(before);
      return { trace: traceOf(state, budget), seconds: (user + system) / 1e6 };
    },
  };
}
