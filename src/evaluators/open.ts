import { kindOf, type EvaluatorKind, type EvaluatorSpec, type SpecOf } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import { constraintCheck } from './constraints';
import { EvaluatorUnavailable, type Closable, type OpenEvaluator, type Task } from './evaluator';
import { lazily } from './lazily';
import { manualEvaluator } from './manual/evaluator';
import { codeEvaluator } from './sandbox/evaluator';
import { Pool } from './sandbox/pool';
import type { SpawnSandbox } from './sandbox/protocol';

export type { SpawnSandbox };

function withKind(spec: EvaluatorSpec): KindAndSpec {
  return { kind: kindOf(spec), spec } as KindAndSpec;
}
type KindAndSpec = { [Kind in EvaluatorKind]: { kind: Kind; spec: SpecOf<Kind> } }[EvaluatorKind];

const DEFAULT_SECONDS = 10;
const DEFAULT_MEGABYTES = 256;
/** Each takes seconds to start. */
const PYTHON_THREADS = 2;

/** How the page or the command line opens the kinds that reach outside the sandbox. */
export interface Openers {
  readonly python?: () => Promise<SpawnSandbox>;
  readonly url?: (spec: SpecOf<'url'>, task: Task) => Promise<Closable>;
  readonly command?: (spec: SpecOf<'command'>, task: Task) => Promise<Closable>;
}

/** The problem's evaluator and its constraints. Nothing starts until one of them is first used. */
export function openEvaluator(whole: Problem, spawn: SpawnSandbox, openers: Openers = {}): OpenEvaluator {
  const problem = asEvaluated(whole);
  const { kind, spec } = withKind(problem.evaluator);
  const { timeout = DEFAULT_SECONDS, memory = DEFAULT_MEGABYTES } = kind === 'javascript' ? spec : {};
  const pool = new Pool(spawn, memory);
  const hosted = lazily(() => openHosted(problem, openers));
  const own = kind === 'javascript' ? codeEvaluator(spec, problem, pool) : manualEvaluator;
  return {
    evaluator: kind === 'javascript' || kind === 'manual' ? own : hosted,
    checkConstraints: constraintCheck(problem, pool, timeout),
    async close() {
      await Promise.all([pool.close(), hosted.close()]);
    },
  };
}

/** The problem with just the objectives that its evaluator gives.   */
export function asEvaluated(problem: Problem): Problem {
  const { objectives, computedObjectives = [] } = problem;
  return { ...problem, objectives: objectives.filter(({ name }) => !computedObjectives.includes(name)) };
}

async function openHosted(problem: Problem, openers: Openers): Promise<Closable> {
  const { kind, spec } = withKind(problem.evaluator);
  if (kind === 'python' && openers.python) {
    const pool = new Pool(await openers.python(), spec.memory ?? DEFAULT_MEGABYTES, PYTHON_THREADS);
    return { ...codeEvaluator(spec, problem, pool), close: () => pool.close() };
  }
  if (kind === 'url' && openers.url) return openers.url(spec, problem);
  if (kind === 'command' && openers.command) return openers.command(spec, problem);
  throw new EvaluatorUnavailable(`A ${kind} evaluator can't run here.`);
}
