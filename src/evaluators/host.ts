import type { Clock } from '../models/clock';
import { kindOf, type EvaluatorKind, type SpecOf } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import type { Evaluator, Task } from './evaluator';
import type { SpawnSandbox } from './sandbox/protocol';

/** What differs between the page and Node when an evaluator is opened. */
export interface Host {
  readonly spawnJavaScript: SpawnSandbox;
  readonly loadPython: () => Promise<SpawnSandbox>;
  readonly networkFor: (url: string) => Network | Promise<Network>;
  /** Opens a kind that needs a machine. Node does that itself, and the page asks `paretoscope serve`. */
  readonly openMachineKind: (problem: Problem) => Evaluator | Promise<Evaluator>;
  /** Gives an evaluator that has workers measure, or null if no queue has this problem. */
  readonly connectQueue?: (problem: Problem) => Promise<Evaluator | null>;
}

/** How a host reaches one address. */
export interface Network {
  readonly clock: Clock;
  /** Rejects if nothing listens at the address. It sends no request, since each may cost the user. */
  readonly checkConnection?: (signal: AbortSignal) => Promise<void>;
  /** What else may be wrong when there is no connection. */
  readonly advice?: string;
}

/** A table with one function for each of these kinds, which opens an evaluator of that kind. */
export type Openers<Kinds extends EvaluatorKind, Context> = {
  readonly [Kind in Kinds]: (
    spec: SpecOf<Kind>,
    task: Task,
    context: Context,
  ) => Evaluator | Promise<Evaluator>;
};

/** Opens the problem's evaluator, whose kind must be in the table. */
export async function openFrom<Kinds extends EvaluatorKind, Context>(
  openers: Openers<Kinds, Context>,
  problem: Problem,
  context: Context,
): Promise<Evaluator> {
  return openers[kindOf(problem.evaluator) as Kinds](problem.evaluator as SpecOf<Kinds>, problem, context);
}
