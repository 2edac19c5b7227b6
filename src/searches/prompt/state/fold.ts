import { canonicalKey } from '../../../base/json';
import { mean } from '../../../numeric/paired';
import type { Outcome } from '../../../run/candidate';
import { COMMON_EVENTS, type CommonEvent } from '../../../run/log/events';
import type { Draft } from '../../../run/state/draft';
import type { Handlers, SearchLog } from '../../../run/state/fold';
import { addCandidate, settle, updateCandidate } from '../../../run/state/fold-candidates';
import { openRound, updateGeneration, updateRound } from '../../../run/state/fold-generations';
import { PROMPT_EVENTS, type PromptEvent, type PromptEventOf } from '../events';
import {
  LENGTH,
  lengthOf,
  problemFromPrompt,
  promptProblemOf,
  rowObjectives,
  scoreOf,
} from '../problem/problem';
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
  type Evolution,
  type Iteration,
  type Prompt,
} from './state';

type EvolutionDraft = Draft<Evolution>;

const ownPart = (draft: Draft): EvolutionDraft => draft.search as EvolutionDraft;

const HANDLERS: Handlers<PromptEvent> & Partial<Handlers<CommonEvent>> = {
  'iteration-began': (draft, { generation, plan }) => beginIteration(draft, ownPart(draft), generation, plan),
  'iteration-skipped'(draft, { skip }) {
    updateIteration(ownPart(draft), { skip });
    if (skip.reason !== 'perfect') ownPart(draft).idle += 1;
  },
  'prompt-proposed': (draft, event) => addPrompt(draft, ownPart(draft), event),
  'row-scored'(draft, { candidate, row, result }) {
    addResult(ownPart(draft), candidate, row, result);
    draft.evaluations += 1;
    draft.reservedEvaluations = draft.evaluations;
  },
  'prompt-judged': (draft, event) => judge(draft, ownPart(draft), event),
  'validation-began'(draft, { candidate }) {
    const evolution = ownPart(draft);
    updateIteration(evolution, { validates: candidate });
    updatePrompt(evolution, candidate, { standing: 'validating' });
    evolution.tip = null;
  },
  'validation-ended'(draft, { candidate, behind }) {
    const evolution = ownPart(draft);
    if (behind === null) validated(draft, evolution, candidate);
    else drop(draft, evolution, candidate, { standing: 'behind', rival: promptById(evolution, behind).id });
  },
  'test-finished'(draft, { verdict }) {
    ownPart(draft).verdicts.push(verdict);
  },
  'prompt-edited'(draft, { config, parent }) {
    ownPart(draft).edits.push({ config, parent: promptById(ownPart(draft), parent).id });
  },
  'evolution-imported': (draft, event) => importRun(draft, ownPart(draft), event),

  'generation-finished': (draft) => finishIteration(draft, ownPart(draft)),
  'run-stopped'(draft, { reason }) {
    // A run that is resumed after its reflections ran dry gets a fresh start.
    if (reason === 'stalled' || reason === 'converged') ownPart(draft).idle = 0;
  },
};

/** The events of prompt evolution, and what they do to the state. */
export const PROMPT_LOG: SearchLog = {
  events: { ...COMMON_EVENTS, ...PROMPT_EVENTS },
  handlers: HANDLERS,
  problemFrom: problemFromPrompt,
  initialState: (problem) => newEvolution(promptProblemOf(problem)),
};

function newEvolution(problem: PromptProblem): Evolution {
  const [perfect, worst] = scoreOf(problem).goal === 'max' ? [1, 0] : [0, 1];
  return {
    kind: 'prompt',
    problem,
    iterations: [],
    prompts: [],
    results: new Map(),
    mastered: new Map(),
    worst: problem.worst ?? worst,
    perfect: problem.perfect ?? perfect,
    leaders: [],
    best: null,
    tip: null,
    draws: 0,
    idle: 0,
    edits: [],
    verdicts: [],
  };
}

function finishIteration({ evaluations }: Draft, evolution: EvolutionDraft): void {
  const { leaders, best } = evolution;
  updateIteration(evolution, { leaders, best, spent: evaluations, finished: true });
}

function beginIteration(draft: Draft, evolution: EvolutionDraft, index: number, plan: Plan): void {
  const { iterations, leaders, best } = evolution;
  const { note } = draft;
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

type Proposed = Pick<
  PromptEventOf<'prompt-proposed'>,
  'candidate' | 'config' | 'author' | 'copied' | 'refusal'
>;

function addPrompt(
  draft: Draft,
  evolution: EvolutionDraft,
  { candidate: id, config, author, copied, refusal }: Proposed,
): void {
  const { index, kind, parents, why } = updateIteration(evolution, { child: id });
  const twin = draft.seen.get(canonicalKey(config));
  const owner = twin ? promptById(evolution, twin).owner : id;
  updateRound(draft, () => ({ admitted: 1, closed: true }));
  const reason = author === 'model-offspring' ? null : why;
  addCandidate(draft, id, { generation: index, round: 0, config, author, parents, reason, sameAs: null }, 0);
  draft.seen.set(canonicalKey(config), id);
  if (refusal) settle(draft, id, [{ status: 'failed', failure: refusal }]);
  else draft.unsettled.add(id);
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
  { candidate, judgement }: PromptEventOf<'prompt-judged'>,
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
  { source, candidates, spent }: PromptEventOf<'evolution-imported'>,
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
