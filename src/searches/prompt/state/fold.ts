import { canonicalKey } from '../../../base/json';
import { COMMON_EVENTS, type CommonEvent } from '../../../run/log/events';
import type { Draft } from '../../../run/state/draft';
import type { Handlers, SearchLog } from '../../../run/state/fold';
import { updateGeneration } from '../../../run/state/fold-generations';
import { PROMPT_EVENTS, type PromptEvent, type PromptEventOf } from '../events';
import { problemFromPrompt, promptProblemOf, scoreOf } from '../problem/problem';
import type { PromptProblem } from '../problem/schema';
import {
  addJudgement,
  addPrompt,
  addResult,
  beginIteration,
  beginValidation,
  dropPrompt,
  evolutionDraftOf,
  finishIteration,
  skipIteration,
} from './fold-iteration';
import { finishValidation } from './fold-validation';
import { NO_RESULT, planOf } from './records';
import { editsBegun, evolutionOf, idsOf, promptById, type Evolution } from './state';

const HANDLERS: Handlers<PromptEvent> & Partial<Handlers<CommonEvent>> = {
  'iteration-began': (draft, { generation, plan }) => beginIteration(draft, generation, plan),
  'iteration-skipped': skipIteration,
  'prompt-proposed': addPrompt,
  'row-scored'(draft, { candidate, row, result }) {
    addResult(draft, candidate, row, result);
    draft.evaluations += 1;
    draft.reservedEvaluations = draft.evaluations;
  },
  'prompt-judged': addJudgement,
  'validation-began': (draft, { candidate }) => beginValidation(draft, candidate),
  'validation-ended'(draft, { candidate, behind }) {
    if (behind === null) finishValidation(draft, candidate);
    else
      dropPrompt(draft, candidate, { standing: 'behind', rival: promptById(evolutionOf(draft), behind).id });
  },
  'test-finished': (draft, { verdict }) => evolutionDraftOf(draft).verdicts.push(verdict),
  'prompt-edited'(draft, { config, parent, examples }) {
    evolutionDraftOf(draft).edits.push({
      config,
      examples,
      parent: promptById(evolutionOf(draft), parent).id,
    });
  },
  'edit-withdrawn'(draft, { index }) {
    const { edits } = evolutionDraftOf(draft);
    if (index >= edits.length || index < editsBegun(evolutionOf(draft)))
      throw new Error(`No edit waits in place ${index}.`);
    edits.splice(index, 1);
  },
  'evolution-imported': importRun,

  'generation-finished': finishIteration,
  'run-stopped'(draft, { reason }) {
    // A run that stopped because its reflections gave nothing new gets a fresh start when it is resumed.
    if (reason === 'stalled' || reason === 'converged') evolutionDraftOf(draft).idle = 0;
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
    perfectRows: new Map(),
    worst: problem.worst ?? worst,
    perfect: problem.perfect ?? perfect,
    leaders: [],
    best: null,
    unvalidated: null,
    draws: 0,
    idle: 0,
    edits: [],
    verdicts: [],
  };
}

/** Each candidate of another tool's run becomes a finished iteration that validated it. */
function importRun(draft: Draft, { source, candidates, spent }: PromptEventOf<'evolution-imported'>): void {
  const rows = idsOf(evolutionOf(draft).problem, 'validation');
  for (const [index, imported] of candidates.entries()) {
    const { config, parents, scores } = imported;
    const id = index + 1;
    beginIteration(draft, index, planOf('import', parents, `From ${source}, candidate ${index}.`));
    // A repeated text does not share the earlier results, since it may have other scores the second time.
    draft.seen.delete(canonicalKey(config));
    addPrompt(draft, { candidate: id, config, author: 'import', copied: [], refusal: null });
    for (const [at, row] of rows.entries()) {
      const score = scores[at] ?? null;
      if (score !== null) addResult(draft, id, row, { ...NO_RESULT, score });
    }
    beginValidation(draft, id);
    finishValidation(draft, id, imported.score);
    draft.evaluations = imported.spent;
    finishIteration(draft);
    updateGeneration(draft, () => ({ finished: true }));
  }
  draft.reservedEvaluations = draft.evaluations = spent;
}
