import { memoise } from '../../../base/memoise';
import type { Config, Objective } from '../../../problem/schema';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { namesExamples, scoreOf } from '../problem/problem';
import { PARTS, type DataRow, type Part, type PromptProblem } from '../problem/schema';
import type { HandEdit, Judgement, Plan, RowResult, Skip, Verdict } from './records';

/** Iteration n is generation n of the run, and 0 is the seed's. */
export interface Iteration extends Readonly<Plan> {
  readonly index: number;
  /** The user's note, as its reflections saw it. */
  readonly note: string;
  readonly child: number | null;
  readonly skip: Skip | null;
  /** The candidate that it validates: its own child, or an earlier one that waited. */
  readonly validates: number | null;
  /** The leaders and the best at its end. */
  readonly leaders: readonly Leader[];
  readonly best: number | null;
  /** Metric calls of the whole run, at its beginning and at its end. */
  readonly spentBefore: number;
  readonly spent: number;
  readonly finished: boolean;
}

export interface Leader {
  readonly id: number;
  /** The rows and objectives in which it has the best score, alone or with others. */
  readonly leads: number;
}

/** What prompt evolution knows of a candidate. */
export interface Prompt {
  readonly id: number;
  readonly iteration: number;
  readonly parents: readonly number[];
  /** The first candidate with the same texts, whose row results it shares. */
  readonly owner: number;
  /** Training rows whose text it holds. */
  readonly copied: readonly string[];
  /** The training rows that are its few-shot examples, in their order. */
  readonly examples: readonly string[];
  readonly judgement: Judgement | null;
  /** `passed` was accepted, and a descendant was validated in its place. `behind` is partly validated. */
  readonly standing:
    'trying' | 'refused' | 'rejected' | 'accepted' | 'passed' | 'validating' | 'behind' | 'validated';
  /** The candidate that it trailed when its validation was stopped. */
  readonly rival: number | null;
  /** Its mean on all the validation rows. */
  readonly score: number | null;
}

export interface Scored extends RowResult {
  /** The iteration that paid for it. In any later one it comes from the cache. */
  readonly iteration: number;
}

/** What prompt evolution keeps for itself. */
export interface Evolution {
  readonly kind: 'prompt';
  readonly problem: PromptProblem;
  readonly iterations: readonly Iteration[];
  /** The candidate with id n is at index n - 1. */
  readonly prompts: readonly Prompt[];
  readonly results: ReadonlyMap<string, Scored>;
  /** How many results on training rows each owner has that are perfect. */
  readonly perfectRows: ReadonlyMap<number, number>;
  /** What a row with an error counts as. It is settled when the seed has been validated. */
  readonly worst: number;
  /** The score that leaves nothing to learn from a row. It is null once a better score has been seen. */
  readonly perfect: number | null;
  readonly leaders: readonly Leader[];
  readonly best: number | null;
  /** The accepted child that waits for its validation, and is bred from meanwhile. */
  readonly unvalidated: number | null;
  /** Minibatches that have been drawn. */
  readonly draws: number;
  /** The latest iterations in a row whose reflection gave nothing new to score. */
  readonly idle: number;
  /** Texts from the user that wait for their iteration. */
  readonly edits: readonly HandEdit[];
  readonly verdicts: readonly Verdict[];
}

/** A run's state, with the part that belongs to prompt evolution at hand. */
export interface PromptRun {
  readonly state: RunState;
  readonly evolution: Evolution;
}

/** The part of a run that belongs to prompt evolution, or null in a run of another search. */
export function evolutionIn({ search }: RunState): Evolution | null {
  return search.kind === 'prompt' ? (search as Evolution) : null;
}

export function evolutionOf(state: RunState): Evolution {
  const evolution = evolutionIn(state);
  if (!evolution) throw new Error('This is no run of a prompt problem.');
  return evolution;
}

/** The id of the seed, which is always the first candidate. */
export const SEED = 1;

/** The iteration that is open, or else the last. */
export function currentIteration({ iterations }: Evolution): Iteration {
  const iteration = iterations.at(-1);
  if (!iteration) throw new Error('No iteration has begun.');
  return iteration;
}

/** Throws if there is none. */
export function promptById({ prompts }: Evolution, id: number): Prompt {
  const prompt = prompts[id - 1];
  if (!prompt) throw new Error(`There is no candidate ${id}.`);
  return prompt;
}

export function configOf(state: RunState, id: number): Config {
  return candidateById(state, id)?.config ?? {};
}

export function resultKey(evolution: Evolution, id: number, row: string): string {
  return `${promptById(evolution, id).owner}/${row}`;
}

export function resultOn(evolution: Evolution, id: number, row: string): Scored | undefined {
  return evolution.results.get(resultKey(evolution, id, row));
}

/** A candidate's score on a row, with an error counted as the worst score. It is undefined until the row is scored. */
export function scoreOn(evolution: Evolution, id: number, row: string): number | undefined {
  const result = resultOn(evolution, id, row);
  return result && (result.score ?? evolution.worst);
}

/** A merit is an objective's value with its sign chosen so that more is better. */
export function meritOf({ goal }: Objective, value: number): number {
  return goal === 'max' ? value : 0 - value;
}

/** A candidate's scores as merits, with NaN for a row that has none. */
export function meritsOn(evolution: Evolution, id: number, rows: readonly string[]): number[] {
  const score = scoreOf(evolution.problem);
  return rows.map((row) => meritOf(score, scoreOn(evolution, id, row) ?? NaN));
}

/** Whether a merit is higher by more than rounding, which makes sums of the same scores in another order differ. */
export function exceeds(merit: number, other: number): boolean {
  return merit - other > 1e-12 * Math.max(Math.abs(merit), Math.abs(other));
}

/** Whether one score, or sum of scores, is better than another by more than rounding. */
export function isBetter({ problem }: Evolution, score: number, other: number): boolean {
  return exceeds(meritOf(scoreOf(problem), score), meritOf(scoreOf(problem), other));
}

/** Whether one validated candidate has a better mean than another. */
export function outscores(evolution: Evolution, id: number, other: number): boolean {
  return isBetter(
    evolution,
    promptById(evolution, id).score ?? NaN,
    promptById(evolution, other).score ?? NaN,
  );
}

export function unscored(evolution: Evolution, id: number, rows: readonly string[]): string[] {
  return rows.filter((row) => !resultOn(evolution, id, row));
}

export function isPerfect({ perfect }: Evolution, result: RowResult | undefined): boolean {
  return perfect !== null && result?.score === perfect;
}

/** Its parents, their parents and so on, the latest first. */
export function ancestorsOf(evolution: Evolution, id: number): number[] {
  const found = new Set(promptById(evolution, id).parents);
  for (const ancestor of found)
    for (const parent of promptById(evolution, ancestor).parents) found.add(parent);
  return [...found].sort((a, b) => b - a);
}

export interface NumberedRow extends DataRow {
  readonly part: Part;
  /** Among all the rows, from 1. */
  readonly number: number;
}

const indexOf = memoise((problem: PromptProblem) => {
  const rows = new Map<string, NumberedRow>();
  for (const part of PARTS)
    for (const row of problem.dataset[part]) rows.set(row.id, { ...row, part, number: rows.size + 1 });
  return { rows, ids: new Map(PARTS.map((part) => [part, problem.dataset[part].map(({ id }) => id)])) };
});

export function idsOf(problem: PromptProblem, part: Part): readonly string[] {
  return indexOf(problem).ids.get(part) ?? [];
}

/** Throws if there is none. */
export function rowById(problem: PromptProblem, id: string): NumberedRow {
  const row = indexOf(problem).rows.get(id);
  if (!row) throw new Error(`There is no row ${JSON.stringify(id)}.`);
  return row;
}

export function exampleRowsOf(evolution: Evolution, id: number): NumberedRow[] {
  return promptById(evolution, id).examples.map((row) => rowById(evolution.problem, row));
}

/** Why this row can't be a few-shot example, or null. A validation or test row would flatter every score. */
export function objectionToExample(problem: PromptProblem, id: string): string | null {
  const part = indexOf(problem).rows.get(id)?.part;
  if (part === 'train') return null;
  const row = JSON.stringify(id);
  return part
    ? `Row ${row} is a ${part} row, and only a training row can be an example.`
    : `There is no row ${row}.`;
}

/** Whether the iteration changes the examples and nothing else, which takes no call to a model. */
export function onlyPicksExamples(problem: PromptProblem, { components }: Pick<Plan, 'components'>): boolean {
  return components.length > 0 && components.every((name) => namesExamples(problem, name));
}

/** How many of the waiting edits have an iteration. An edit waits until its iteration has made it a candidate. */
export function editsBegun({ iterations }: Evolution): number {
  const last = iterations.at(-1);
  return last?.kind === 'edit' && last.child === null && !last.skip ? 1 : 0;
}
