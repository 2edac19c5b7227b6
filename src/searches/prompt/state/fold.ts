import { canonicalKey } from '../../../base/json';
import { mean } from '../../../numeric/paired';
import type { Outcome } from '../../../run/candidate';
import type { EventOf, EvolutionEvent } from '../../../run/log/events';
import type { Draft, EvolutionDraft } from '../../../run/state/draft';
import { admit, settle, updateCandidate } from '../../../run/state/fold-candidates';
import { openRound, updateGeneration, updateRound } from '../../../run/state/fold-generations';
import { LENGTH, lengthOf, rowObjectives, scoreOf } from '../problem/problem';
import type { PromptProblem } from '../problem/schema';
import { leadersOf } from './leaders';
import type { Plan, RowResult } from './records';
import {
  exceeds,
  idsOf,
  isPerfect,
  meritOf,
  promptById,
  resultKey,
  resultOn,
  rowById,
  scoreOn,
  SEED,
  unscored,
  valuesOn,
  type Iteration,
  type Prompt,
} from './state';
import { verdictOn } from './verdict';

export function newEvolution(problem: PromptProblem): EvolutionDraft {
  const [perfect, worst] = scoreOf(problem).goal === 'max' ? [1, 0] : [0, 1];
  return {
    ...{ problem, iterations: [], prompts: [], results: new Map(), mastered: new Map() },
    ...{ worst: problem.worst ?? worst, perfect: problem.perfect ?? perfect },
    ...{ leaders: [], best: null, tip: null, draws: 0, idle: 0, edits: [], verdicts: [] },
  };
}

export function applyEvolutionEvent(draft: Draft, event: EvolutionEvent): void {
  const { evolution } = draft;
  if (!evolution) throw new Error('It belongs to a prompt problem, and this is none.');
  switch (event.type) {
    case 'iteration-began':
      beginIteration(draft, evolution, event.generation, event.plan);
      break;
    case 'iteration-skipped':
      updateIteration(evolution, { skip: event.skip });
      if (event.skip.reason !== 'perfect') evolution.idle += 1;
      break;
    case 'prompt-proposed':
      addPrompt(draft, evolution, event);
      break;
    case 'row-scored':
      addResult(evolution, event.candidate, event.row, event.result);
      draft.reservedEvaluations = draft.evaluations += 1;
      break;
    case 'prompt-judged':
      judge(draft, evolution, event);
      break;
    case 'validation-began':
      updateIteration(evolution, { validates: event.candidate });
      updatePrompt(evolution, event.candidate, { standing: 'validating' });
      evolution.tip = null;
      break;
    case 'validation-ended':
      if (event.behind === null) validated(draft, evolution, event.candidate);
      else
        drop(draft, evolution, event.candidate, {
          standing: 'behind',
          rival: promptById(evolution, event.behind).id,
        });
      break;
    case 'test-finished':
      evolution.verdicts.push(verdictOn(evolution, event.candidate));
      break;

    case 'prompt-edited':
      evolution.edits.push({ config: event.config, parent: promptById(evolution, event.parent).id });
      break;
    case 'evolution-imported':
      importRun(draft, evolution, event);
  }
}

export function finishIteration({ evaluations }: Draft, evolution: EvolutionDraft): void {
  const { leaders, best } = evolution;
  updateIteration(evolution, { leaders, best, spent: evaluations, finished: true });
}

function beginIteration(draft: Draft, evolution: EvolutionDraft, index: number, plan: Plan): void {
  const { iterations, leaders, best } = evolution;
  const { note } = draft.guidance;
  if (index !== iterations.length) throw new Error(`Iteration ${index} is out of order.`);
  for (const parent of plan.parents) promptById(evolution, parent);
  for (const row of plan.rows) rowById(evolution.problem, row);
  openRound(draft, {
    generation: index,
    round: 0,
    kind: index === 0 ? 'seeds' : 'offspring',
    proposals: [],
    unreadable: null,
  });
  const spent = draft.evaluations;
  iterations.push({
    ...plan,
    ...{ index, note, leaders, best, spent },
    child: null,
    skip: null,
    validates: null,
    spentBefore: spent,
    finished: false,
  });
  if (plan.kind === 'reflection') evolution.draws += 1;
}

type Proposed = Pick<EventOf<'prompt-proposed'>, 'candidate' | 'config' | 'author' | 'copied' | 'refusal'>;

function addPrompt(
  draft: Draft,
  evolution: EvolutionDraft,
  { candidate: id, config, author, copied, refusal }: Proposed,
): void {
  const { index, kind, parents, why } = updateIteration(evolution, { child: id });
  const twin = draft.seen.get(canonicalKey(config));
  const owner = twin ? promptById(evolution, twin).owner : id;
  updateRound(draft, () => ({ admitted: 1, closed: true }));
  admit(draft, {
    ...{
      candidate: id,
      generation: index,
      round: 0,
      config,
      author,
      parents,
      reason: author === 'model-offspring' ? null : why,
    },
    verdict: refusal ? { type: 'refused', failure: refusal } : { type: 'measure', evaluations: 0 },
  });
  evolution.prompts.push({
    id,
    iteration: index,
    parents,
    owner,
    copied,
    judgement: null,
    standing: refusal ? 'refused' : 'trying',
    rival: null,
    score: null,
  });
  if (kind === 'edit') evolution.edits.shift();
  if (kind === 'reflection') evolution.idle += 1;
}

function addResult(evolution: EvolutionDraft, id: number, row: string, result: RowResult): void {
  const { problem, results, mastered, perfect, iterations } = evolution;
  const key = resultKey(evolution, id, row);
  if (results.has(key)) throw new Error(`Candidate ${id} has been scored on this row already.`);
  results.set(key, { ...result, iteration: iterations.length - 1 });
  const { part } = rowById(problem, row);
  // A run may go on after its test, and the search must learn nothing from it.
  if (part === 'test') return;
  const objective = scoreOf(problem);
  if (
    result.score !== null &&
    perfect !== null &&
    meritOf(objective, result.score) > meritOf(objective, perfect)
  )
    evolution.perfect = null;
  const { owner } = promptById(evolution, id);
  if (part === 'train' && isPerfect(evolution, result)) mastered.set(owner, (mastered.get(owner) ?? 0) + 1);
  if (id === iterations.at(-1)?.child) evolution.idle = 0;
}

function judge(
  draft: Draft,
  evolution: EvolutionDraft,
  { candidate, judgement }: EventOf<'prompt-judged'>,
): void {
  if (!judgement.accepted) {
    drop(draft, evolution, candidate, { judgement, standing: 'rejected' });
    return;
  }
  if (evolution.tip !== null) drop(draft, evolution, evolution.tip, { standing: 'passed' });
  updatePrompt(evolution, candidate, { judgement, standing: 'accepted' });
  evolution.tip = candidate;
}

function drop(draft: Draft, evolution: EvolutionDraft, id: number, change: Partial<Prompt>): void {
  updatePrompt(evolution, id, change);
  updateCandidate(draft, id, (old) => ({ ...old, status: 'dropped' }));
}

function validated(draft: Draft, evolution: EvolutionDraft, id: number, given?: number): void {
  const { problem } = evolution;
  const rows = idsOf(problem, 'validation');
  if (given === undefined && unscored(evolution, id, rows).length > 0)
    throw new Error(`Candidate ${id} is only partly validated.`);
  const objective = scoreOf(problem);
  const results = rows.flatMap((row) => resultOn(evolution, id, row) ?? []);
  // Whatever the scale of the scores, an error must never look like a gain on the seed.
  if (id === SEED && problem.worst === undefined) {
    for (const { score } of results)
      if (score !== null && meritOf(objective, score) < meritOf(objective, evolution.worst))
        evolution.worst = score;
  }
  const score = given ?? mean(rows.map((row) => scoreOn(evolution, id, row) ?? NaN));
  const averages = (columns: Record<string, readonly number[]>): Record<string, number> =>
    Object.fromEntries(
      Object.entries(columns).flatMap(([name, values]) => (values.length > 0 ? [[name, mean(values)]] : [])),
    );
  const others = rowObjectives(problem)
    .slice(1)
    .map(({ name }) => name);
  const names = new Set(results.flatMap(({ values }) => Object.keys(values ?? {})));
  const measured = averages({
    cost: results.flatMap(({ costUsd }) => costUsd ?? []),
    latency: results.flatMap(({ latencyMs }) => latencyMs ?? []),
    tokens: results.flatMap(({ inputTokens, outputTokens }) =>
      inputTokens === null ? [] : inputTokens + (outputTokens ?? 0),
    ),
    ...Object.fromEntries([...names].map((name) => [name, valuesOn(evolution, id, name)])),
  });
  const { config } = updateCandidate(draft, id, (old) => old);
  const outcome: Outcome = {
    status: 'valid',
    objectives: {
      [objective.name]: score,
      ...Object.fromEntries(others.map((name) => [name, measured[name] ?? NaN])),
      [LENGTH.name]: lengthOf(config),
    },
    metrics: Object.fromEntries(Object.entries(measured).filter(([name]) => !others.includes(name))),
  };
  const error = results.every((result) => result.error) && results[0]?.error;
  if (error && others.length > 0) {
    settle(draft, id, [{ status: 'failed', failure: { phase: 'evaluate', message: error.message } }]);
    updatePrompt(evolution, id, { standing: 'refused' });
    return;
  }
  settle(draft, id, [outcome]);
  updatePrompt(evolution, id, { standing: 'validated', score });
  const best = evolution.best === null ? null : promptById(evolution, evolution.best).score;
  if (best === null || exceeds(meritOf(objective, score), meritOf(objective, best))) evolution.best = id;
  evolution.leaders = leadersOf(draft, evolution);
}

function importRun(
  draft: Draft,
  evolution: EvolutionDraft,
  { source, candidates, spent }: EventOf<'evolution-imported'>,
): void {
  const rows = idsOf(evolution.problem, 'validation');
  const blank = {
    feedback: '',
    output: '',
    error: null,
    latencyMs: null,
    inputTokens: null,
    outputTokens: null,
    costUsd: null,
  };
  for (const [index, foreign] of candidates.entries()) {
    const { config, parents, scores } = foreign;
    const id = index + 1;
    beginIteration(draft, evolution, index, {
      kind: 'import',
      parents,
      why: `From ${source}, candidate ${index}.`,
      rows: [],
      components: [],
    });
    // The same texts may have other scores the second time.
    draft.seen.delete(canonicalKey(config));
    addPrompt(draft, evolution, { candidate: id, config, author: 'import', copied: [], refusal: null });
    for (const [at, row] of rows.entries()) {
      const score = scores[at] ?? null;
      if (score !== null) addResult(evolution, id, row, { ...blank, score });
    }
    updateIteration(evolution, { validates: id });
    validated(draft, evolution, id, foreign.score);
    draft.evaluations = foreign.spent;
    finishIteration(draft, evolution);
    updateGeneration(draft, () => ({ finished: true }));
  }
  draft.reservedEvaluations = draft.evaluations = spent;
}

function updateIteration({ iterations }: EvolutionDraft, change: Partial<Iteration>): Iteration {
  const old = iterations.at(-1);
  if (!old) throw new Error('No iteration has begun.');
  return (iterations[old.index] = { ...old, ...change });
}

function updatePrompt(evolution: EvolutionDraft, id: number, change: Partial<Prompt>): void {
  evolution.prompts[id - 1] = { ...promptById(evolution, id), ...change };
}
