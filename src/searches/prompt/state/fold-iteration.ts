import { canonicalKey } from '../../../base/json';
import type { Draft } from '../../../run/state/draft';
import { addCandidate, settle, updateCandidate } from '../../../run/state/fold-candidates';
import { openRound, updateRound } from '../../../run/state/fold-generations';
import type { PromptEventOf } from '../events';
import { scoreOf } from '../problem/problem';
import type { Plan, RowResult } from './records';
import {
  currentIteration,
  isPerfect,
  meritOf,
  objectionToExample,
  promptById,
  resultKey,
  rowById,
  type Evolution,
  type Iteration,
  type Prompt,
} from './state';

export function evolutionDraftOf(draft: Draft): Draft<Evolution> {
  return draft.search as Draft<Evolution>;
}

export function beginIteration(draft: Draft, index: number, plan: Plan): void {
  const evolution = evolutionDraftOf(draft);
  const { iterations, leaders, best } = evolution;
  const { note, evaluations: spent } = draft;
  if (index !== iterations.length) throw new Error(`Iteration ${index} is out of order.`);
  // These throw if the plan names a candidate or a row that does not exist.
  for (const parent of plan.parents) promptById(evolution, parent);
  for (const row of plan.rows) rowById(evolution.problem, row);

  const kind = index === 0 ? 'seeds' : 'offspring';
  openRound(draft, { generation: index, round: 0, kind, proposals: [], unreadable: null });
  const progress = { child: null, skip: null, validates: null, finished: false };
  iterations.push({ ...plan, ...progress, index, note, leaders, best, spentBefore: spent, spent });
  if (plan.kind === 'reflection') evolution.draws += 1;
}

export function skipIteration(draft: Draft, { skip }: PromptEventOf<'iteration-skipped'>): void {
  updateIteration(draft, { skip });
  if (skip.reason !== 'perfect') evolutionDraftOf(draft).idle += 1;
}

type Proposed = Pick<
  PromptEventOf<'prompt-proposed'>,
  'candidate' | 'config' | 'author' | 'copied' | 'examples' | 'refusal'
>;

/** Adds the current iteration's child, as a candidate of the run and as a prompt. */
export function addPrompt(draft: Draft, proposed: Proposed): void {
  const { candidate: id, config, author, copied, examples = [], refusal } = proposed;
  const evolution = evolutionDraftOf(draft);
  const [objection] = examples.flatMap((row) => objectionToExample(evolution.problem, row) ?? []);
  if (objection) throw new Error(objection);
  const { index, kind, parents, why } = updateIteration(draft, { child: id });
  const twin = draft.seen.get(canonicalKey(config));
  const reason = author === 'model-offspring' ? null : why;
  updateRound(draft, () => ({ admitted: 1, closed: true }));
  addCandidate(draft, id, { generation: index, round: 0, config, author, parents, reason, sameAs: null }, 0);
  draft.seen.set(canonicalKey(config), id);
  if (refusal) settle(draft, id, [{ status: 'failed', failure: refusal }]);
  else draft.unsettled.add(id);

  evolution.prompts.push({
    id,
    iteration: index,
    parents,
    owner: twin ? promptById(evolution, twin).owner : id,
    copied,
    examples,
    judgement: null,
    standing: refusal ? 'refused' : 'trying',
    rival: null,
    score: null,
  });
  if (kind === 'edit') evolution.edits.shift();
  if (kind === 'reflection') evolution.idle += 1;
}

export function addResult(draft: Draft, id: number, row: string, result: RowResult): void {
  const evolution = evolutionDraftOf(draft);
  const { problem, results, perfectRows, perfect, iterations } = evolution;
  const key = resultKey(evolution, id, row);
  if (results.has(key)) throw new Error(`Candidate ${id} has been scored on this row already.`);
  results.set(key, { ...result, iteration: iterations.length - 1 });

  const { part } = rowById(problem, row);
  // A run may go on after its test, and the search must learn nothing from the test rows.
  if (part === 'test') return;
  const objective = scoreOf(problem);
  if (meritOf(objective, result.score ?? NaN) > meritOf(objective, perfect ?? NaN)) evolution.perfect = null;
  const { owner } = promptById(evolution, id);
  if (part === 'train' && isPerfect(evolution, result))
    perfectRows.set(owner, (perfectRows.get(owner) ?? 0) + 1);
  if (id === iterations.at(-1)?.child) evolution.idle = 0;
}

/** An accepted child waits for its validation, in the place of any ancestor that was waiting. */
export function addJudgement(draft: Draft, { candidate, judgement }: PromptEventOf<'prompt-judged'>): void {
  if (!judgement.accepted) {
    dropPrompt(draft, candidate, { judgement, standing: 'rejected' });
    return;
  }
  const evolution = evolutionDraftOf(draft);
  if (evolution.unvalidated !== null) dropPrompt(draft, evolution.unvalidated, { standing: 'passed' });
  updatePrompt(draft, candidate, { judgement, standing: 'accepted' });
  evolution.unvalidated = candidate;
}

export function beginValidation(draft: Draft, id: number): void {
  updateIteration(draft, { validates: id });
  updatePrompt(draft, id, { standing: 'validating' });
  evolutionDraftOf(draft).unvalidated = null;
}

export function finishIteration(draft: Draft): void {
  const { leaders, best } = evolutionDraftOf(draft);
  updateIteration(draft, { leaders, best, spent: draft.evaluations, finished: true });
}

/** The search spends no more on this candidate. */
export function dropPrompt(draft: Draft, id: number, change: Partial<Prompt>): void {
  updatePrompt(draft, id, change);
  updateCandidate(draft, id, (old) => ({ ...old, status: 'dropped' }));
}

export function updatePrompt(draft: Draft, id: number, change: Partial<Prompt>): void {
  const evolution = evolutionDraftOf(draft);
  evolution.prompts[id - 1] = { ...promptById(evolution, id), ...change };
}

function updateIteration(draft: Draft, change: Partial<Iteration>): Iteration {
  const evolution = evolutionDraftOf(draft);
  const old = currentIteration(evolution);
  return (evolution.iterations[old.index] = { ...old, ...change });
}
