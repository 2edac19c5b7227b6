import type { RunState } from '../../run/state/state';
import { scoringOf, type Scoring } from './scoring/comparable';
import type { Plan, Skip, Verdict } from './state/records';
import {
  evolutionOf,
  idsOf,
  promptById,
  resultOn,
  type Evolution,
  type Iteration,
  type Prompt,
} from './state/state';
import { currentVerdict } from './state/verdict';
import { describeDecision, describeVerdict, headlineOf } from './wording';

/** What a prompt problem adds to each candidate of the result. */
export interface PromptResult {
  readonly measured: boolean;
  readonly standing: Prompt['standing'];
  /** What became of it and why, in computed words. */
  readonly decision: string;
  /** Validation rows that it has been scored on. */
  readonly validatedRows: number;
  readonly copiedRows: readonly string[];
  /** The ids of its few-shot examples, if the problem has any. */
  readonly exampleRows?: readonly string[];
  /** Its comparison with the seed on the test rows, or null if it was not tested. */
  readonly test: Verdict | null;
  /** The same in computed words. For a best that was not tested, it says so. */
  readonly verdict: string | null;
}

export interface IterationResult extends Readonly<Plan> {
  readonly iteration: number;
  readonly child: number | null;
  readonly skip: Skip | null;
  readonly judgement: Prompt['judgement'];
  readonly validated: number | null;
  /** The candidates that became leaders in it, and those that ceased to be. */
  readonly joined: readonly number[];
  readonly left: readonly number[];
  readonly best: number | null;
  /** Spent by the run up to its end. */
  readonly evaluations: number;
}

/** What a prompt problem adds to the result. */
export interface EvolutionResult {
  readonly scoring: Scoring | null;
  /** Null until the best has been tested. */
  readonly test: Verdict | null;
  readonly leaders: readonly number[];
  readonly iterations: readonly IterationResult[];
}

export function promptResult(evolution: Evolution, id: number): PromptResult {
  const { standing, copied, examples, judgement } = promptById(evolution, id);
  const rows = idsOf(evolution.problem, 'validation');
  const validatedRows = rows.filter((row) => resultOn(evolution, id, row)).length;
  const test = evolution.verdicts.findLast(({ candidate }) => candidate === id) ?? null;
  const untested =
    id === evolution.best ? 'No verdict. It has not been compared with the seed on test rows.' : null;
  return {
    measured: judgement !== null || validatedRows > 0,
    standing,
    decision: describeDecision(evolution, id),
    validatedRows,
    copiedRows: copied,
    ...(evolution.problem.examples && { exampleRows: examples }),
    test,
    verdict: test ? `${headlineOf(test)}. ${describeVerdict(test)}` : untested,
  };
}

export function leadersChanged(
  { iterations }: Evolution,
  { index, leaders }: Iteration,
): Pick<IterationResult, 'joined' | 'left'> {
  const before = (iterations[index - 1]?.leaders ?? []).map(({ id }) => id);
  const after = leaders.map(({ id }) => id);
  return {
    joined: after.filter((id) => !before.includes(id)),
    left: before.filter((id) => !after.includes(id)),
  };
}

export function evolutionResult(state: RunState): EvolutionResult {
  const evolution = evolutionOf(state);
  return {
    scoring: scoringOf(state),
    test: currentVerdict(evolution),
    leaders: evolution.leaders.map(({ id }) => id),
    iterations: evolution.iterations.map((iteration) => {
      const { index, kind, parents, ancestor, why, rows, components, child, skip, validates, best, spent } =
        iteration;
      return {
        ...{ iteration: index, kind, parents, ancestor, why, rows, components, child, skip },
        judgement: child === null ? null : promptById(evolution, child).judgement,
        validated: validates,
        ...leadersChanged(evolution, iteration),
        best,
        evaluations: spent,
      };
    }),
  };
}
