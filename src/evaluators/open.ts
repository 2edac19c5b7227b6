import { withKind, type EvaluatorSpec, type SpecOf } from '../problem/evaluator';
import type { Problem } from '../problem/schema';
import { constraintCheck } from './constraints';
import {
  EvaluatorUnavailable,
  type Closable,
  type ConstraintCheck,
  type Evaluator,
  type Task,
} from './evaluator';
import { javascriptEvaluator } from './javascript/evaluator';
import { lazily } from './lazily';
import { manualEvaluator } from './manual';
import { Pool } from './sandbox/pool';
import type { SpawnSandbox } from './sandbox/protocol';

export type { SpawnSandbox };

const DEFAULT_SECONDS = 10;
const DEFAULT_MEGABYTES = 256;

type HostedKind = 'python' | 'url' | 'command';

/** How the page or the command line opens the kinds that reach outside the sandbox. */
export type Openers = {
  readonly [Kind in HostedKind]?: (spec: SpecOf<Kind>, task: Task) => Promise<Closable>;
};

export interface OpenEvaluator {
  readonly evaluator: Evaluator;
  readonly checkConstraints: ConstraintCheck;
  /** Ends every thread and process. Work that is still in flight rejects with EvaluatorUnavailable. */
  readonly close: () => Promise<void>;
}

/** The problem's evaluator and its constraints. Nothing starts until one of them is first used. */
export function openEvaluator(problem: Problem, spawn: SpawnSandbox, openers: Openers = {}): OpenEvaluator {
  const { kind, spec } = withKind(problem.evaluator);
  const { timeout = DEFAULT_SECONDS, memory = DEFAULT_MEGABYTES } = kind === 'javascript' ? spec : {};
  const pool = new Pool(spawn, memory);
  const hosted = lazily(() => openHosted(problem.evaluator, problem, openers));
  const own = kind === 'javascript' ? javascriptEvaluator(spec, problem, pool) : manualEvaluator;
  return {
    evaluator: kind === 'javascript' || kind === 'manual' ? own : hosted,
    checkConstraints: constraintCheck(problem, pool, timeout),
    async close() {
      await Promise.all([pool.close(), hosted.close()]);
    },
  };
}

function openHosted(evaluator: EvaluatorSpec, task: Task, openers: Openers): Promise<Closable> {
  const { kind, spec } = withKind(evaluator);
  if (kind === 'python' && openers.python) return openers.python(spec, task);
  if (kind === 'url' && openers.url) return openers.url(spec, task);
  if (kind === 'command' && openers.command) return openers.command(spec, task);
  return Promise.reject(new EvaluatorUnavailable(`A ${kind} evaluator can't run here.`));
}
