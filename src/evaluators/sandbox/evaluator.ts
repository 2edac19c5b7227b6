import { canonicalKey, isList, type Json } from '../../base/json';
import { messageOf } from '../../base/wording';
import { deriveSeed } from '../../numeric/random';
import { hasCode, versionsIn } from '../../problem/code/files';
import { timeoutOf, type SpecOf } from '../../problem/evaluators/kinds';
import type { Config } from '../../problem/schema';
import type { Failure, Outcome } from '../../run/candidate';
import { hashOf } from '../../run/setup/fingerprint';
import { EvaluatorUnavailable, type Evaluator, type Inspection, type Job, type Task } from '../evaluator';
import { whileReporting } from '../report';
import { failureOf, readResult, withOutput } from '../result';
import { inspectWith, type CallFunction } from './inspect';
import type { Pool } from './pool';
import { decode, FUNCTION_NAMES, type FunctionName, type Module, type SandboxAnswer } from './protocol';
import type { Thread } from './thread';

const PHASES: Readonly<Record<FunctionName, Failure['phase']>> = {
  key: 'validate',
  validate: 'validate',
  materialize: 'materialize',
  render: 'materialize',
  evaluate: 'evaluate',
};

/** Runs the problem's source on the pool's threads, which speak its language. Each job loads it afresh. */
export function codeEvaluator(
  spec: SpecOf<'javascript' | 'python'>,
  { parameters, objectives, requirements, steps }: Task,
  pool: Pool,
  script = spec.source,
  asModule = (version: Module): Module => version,
): Evaluator {
  const seconds = timeoutOf(spec);
  let defined: readonly FunctionName[] | undefined;

  function ask(thread: Thread, config: Config, seed: number): Promise<SandboxAnswer> {
    try {
      const modules = versionsIn(parameters, config).map(({ file, text }) => asModule({ file, text }));
      return thread.ask({ type: 'load', script, seed, modules }, seconds);
    } catch (error) {
      return Promise.resolve({ type: 'threw', message: messageOf(error) });
    }
  }

  /** Loads the source once, and gives the names of the functions that it defines. */
  async function start(signal: AbortSignal): Promise<readonly FunctionName[]> {
    if (defined) return defined;
    const answer = await pool.run(signal, (thread) => ask(thread, {}, 0));
    if (answer.type !== 'returned')
      throw new EvaluatorUnavailable(`The evaluator's source fails as it loads: ${answer.message}`);
    const found = decode(answer.json);
    if (!isList(found) || !found.includes('evaluate'))
      throw new EvaluatorUnavailable("The evaluator's source must define a function evaluate(config).");
    return (defined = FUNCTION_NAMES.filter((name) => found.includes(name)));
  }

  async function load(thread: Thread, config: Config, seed: number): Promise<CallFunction> {
    const loaded = await ask(thread, config, seed);
    return async (name, ...values) => {
      if (!defined?.includes(name)) return { value: undefined };
      const withJob = name === 'evaluate' && steps !== undefined;
      const request = { type: 'call', name, json: JSON.stringify(values), steps: Infinity, withJob } as const;
      const answer = loaded.type === 'returned' ? await thread.ask(request, seconds) : loaded;
      return answer.type === 'returned'
        ? { value: decode(answer.json) }
        : { failure: failureIn(name, answer) };
    };
  }

  async function inspect(config: Config, signal: AbortSignal): Promise<Inspection> {
    const names = await start(signal);
    if (hasCode(parameters)) {
      const loaded = await pool.run(signal, (thread) => ask(thread, config, 0));
      if (loaded.type !== 'returned')
        return { failure: failureOf('validate', `the code does not load: ${loaded.message}`) };
    }
    if (names.every((name) => name === 'evaluate')) return {};
    return pool.run(signal, async (thread) => {
      const call = await load(thread, config, deriveSeed(canonicalKey(config)));
      return inspectWith(call, config, names.includes('materialize'));
    });
  }

  /** A job that is stopped early loses its thread, since code that runs there can't be told anything. */
  async function evaluate(
    job: Job,
    signal: AbortSignal,
    report: (step: unknown, values: unknown) => void,
  ): Promise<Outcome> {
    const names = await start(signal);
    const materializes = names.includes('materialize');
    const made: Inspection =
      materializes && job.artifact === undefined ? await inspect(job.config, signal) : job;
    if (made.failure) return { status: 'failed', failure: made.failure };
    const values: Json[] = materializes ? [made.artifact ?? null, job.config] : [job.output ?? job.config];
    if (job.row) values.push(job.row);
    return pool.run(signal, async (thread) => {
      thread.onReport = (json) => {
        const reported = decode(json);
        if (isList(reported)) report(reported[0], reported[1]);
      };
      const call = await load(thread, job.config, deriveSeed(job.seed));
      const { value, failure } = await call('evaluate', ...values);
      const outcome: Outcome = failure
        ? { status: 'failed', failure }
        : readResult(value, objectives, requirements);
      return withOutput(outcome, thread.output);
    });
  }

  return {
    start,
    inspect,
    evaluate: (job, given) => whileReporting(job, given, (signal, report) => evaluate(job, signal, report)),
    fingerprint: () => Promise.resolve({ 'the source': hashOf(spec.source) }),
  };
}

function failureIn(
  name: FunctionName,
  { type, message }: Exclude<SandboxAnswer, { type: 'returned' }>,
): Failure {
  if (type === 'stuck') return failureOf('timeout', `${name} ${message}`);
  // `key` and `render` have no phase of their own, so the message names them.
  return failureOf(PHASES[name], name === 'key' || name === 'render' ? `${name}: ${message}` : message);
}
