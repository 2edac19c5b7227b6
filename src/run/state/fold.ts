import { canonicalKey } from '../../base/json';
import { normaliseConfig } from '../../problem/config';
import { applyGuidanceEvent } from '../../searches/pareto/state/fold-guidance';
import { NO_GUIDANCE } from '../../searches/pareto/state/guidance';
import { fromStored } from '../../searches/prompt/problem/problem';
import { applyEvolutionEvent, finishIteration, newEvolution } from '../../searches/prompt/state/fold';
import { isValid } from '../candidate';
import { isCeiling, stopFor } from '../limits/stop';
import { isGuidance, type EventOf, type EventType, type RunEvent } from '../log/events';
import { snapshot, type Draft } from './draft';
import { applyCallEvent, interruptCalls } from './fold-calls';
import {
  admit,
  admitTrial,
  finishEvaluation,
  requeue,
  startEvaluation,
  updateCandidate,
} from './fold-candidates';
import { queueAgain } from './fold-evaluations';
import { openRound, updateGeneration, updateRound } from './fold-generations';
import { candidatesIn, lastRound, nextProposal } from './generations';
import type { RunState } from './state';

/** The state after a log's events. */
export function fold(events: readonly RunEvent[]): RunState {
  return draftOf(events);
}

/** Like `fold`, but later events can be applied to the result in place. */
export function draftOf(events: readonly RunEvent[]): Draft {
  const [first] = events;
  if (first?.type !== 'run-created') throw new Error('A log must start with a "run-created" event.');
  const draft = create(first);
  for (const event of events.slice(1)) apply(draft, event);
  return draft;
}

function create({ id, problem: stored, settings, seq, time }: EventOf<'run-created'>): Draft {
  const problem = fromStored(stored);
  const example = problem.example && canonicalKey(normaliseConfig(problem.parameters, problem.example));
  return {
    id,
    problem,
    settings,
    seq,
    time,
    status: 'new',
    stop: null,
    elapsedMs: 0,
    candidates: [],
    generations: [],
    front: [],
    failed: [],
    unsettled: new Set(),
    spans: [],
    seen: new Map(example ? [[example, null]] : []),
    keys: new Map(),
    artifacts: new Map(),
    requeued: new Map(),
    evaluationRetries: new Map(),
    revisions: 0,
    evaluations: 0,
    reservedEvaluations: 0,
    cacheHits: 0,
    idleGenerations: 0,
    guide: null,
    performance: null,
    summarised: 0,
    calls: [],
    callsByKey: new Map(),
    charged: { tokens: 0, costUsd: 0 },
    guidance: NO_GUIDANCE,
    evolution: problem.prompt ? newEvolution(problem.prompt) : null,
  };
}

/** One of these that follows no stop comes after a crash, and the time in between was not spent running. */
const AT_REST: readonly EventType[] = [
  'run-started',
  'settings-changed',
  'candidates-requeued',
  'prompt-edited',
];

export function apply(draft: Draft, event: RunEvent): void {
  if (event.seq !== draft.seq + 1) throw new Error(`Event ${event.seq} follows event ${draft.seq}.`);
  // Steering may come in the middle of an evaluation or long after a crash, so the next event settles the time.
  if (draft.status !== 'running' || !isGuidance(event)) {
    if (draft.status === 'running' && !AT_REST.includes(event.type))
      draft.elapsedMs += Math.max(0, event.time - draft.time);
    draft.time = event.time;
  }
  draft.seq = event.seq;

  switch (event.type) {
    case 'run-created':
      throw new Error('A run can be created only once.');
    case 'settings-changed':
      draft.settings = event.settings;
      break;
    case 'run-started':
      interruptWork(draft);
      draft.status = 'running';
      draft.stop = null;
      break;
    case 'run-stopped':
      interruptWork(draft);
      draft.status = event.status;
      draft.stop = { status: event.status, reason: event.reason, message: event.message };
      if (event.reason === 'stalled') draft.idleGenerations = 0;
      if (event.reason === 'stepped' || event.status === 'completed' || isCeiling(event.reason))
        draft.guidance = { ...draft.guidance, stepping: false };
      if (draft.evolution && ['stalled', 'converged'].includes(event.reason)) draft.evolution.idle = 0;
      break;
    case 'trials-imported':
      importTrials(draft, event);
      break;
    case 'round-proposed':
      if (event.kind === 'user')
        draft.guidance = { ...draft.guidance, added: draft.guidance.added.slice(event.proposals.length) };
      openRound(draft, event);
      break;
    case 'proposal-repeated':
      addRepeat(draft, event.of);
      break;
    case 'candidate-admitted':
      updateRound(draft, ({ admitted }) => ({ admitted: admitted + 1 }));
      admit(draft, event);
      break;
    case 'evaluation-started':
      startEvaluation(draft, event);
      break;
    case 'evaluation-timed-out':
      break;
    case 'evaluation-retried':
      draft.evaluationRetries.set(event.candidate, event);
      break;
    case 'evaluation-finished':
      draft.evaluationRetries.delete(event.candidate);
      finishEvaluation(draft, event);
      break;
    case 'candidates-requeued':
      queueAgain(draft, event);
      break;
    case 'insights-written':
      addInsights(draft, event);
      break;
    case 'generation-finished': {
      const { rounds } = updateGeneration(draft, () => ({ finished: true }));
      const idle = candidatesIn(draft, rounds).every(({ measurements }) => measurements.length === 0);
      draft.idleGenerations = idle && event.generation > 0 ? draft.idleGenerations + 1 : 0;
      if (draft.evolution) finishIteration(draft, draft.evolution);
      break;
    }
    default:
      if ('call' in event) applyCallEvent(draft, event);
      else if (isGuidance(event)) applyGuidanceEvent(draft, event);
      else applyEvolutionEvent(draft, event);
  }
}

/** How a log looks that has no stop and that nothing is driving: its run was cut off, and is paused. */
export function asInterrupted(state: RunState): RunState {
  if (state.stop) return state;
  const draft = snapshot(state);
  interruptWork(draft);
  const stop = stopFor(
    'interrupted',
    'The run was interrupted. Every result is kept, and it can be resumed.',
  );
  return { ...draft, status: stop.status, stop };
}

function interruptWork(draft: Draft): void {
  requeue(draft);
  draft.evaluationRetries.clear();
  interruptCalls(draft);
}

function importTrials(draft: Draft, { round, source, trials }: EventOf<'trials-imported'>): void {
  if ((lastRound(draft)?.kind ?? 'import') !== 'import') throw new Error('The search has begun already.');
  openRound(draft, { generation: 0, round, kind: 'import', proposals: [], unreadable: null });
  updateRound(draft, () => ({ admitted: trials.length, closed: true }));
  for (const trial of trials) admitTrial(draft, trial, round, source);
}

function addRepeat(draft: Draft, of: number | null): void {
  const round = lastRound(draft);
  const config = round && nextProposal(round)?.config;
  if (!config) throw new Error('No proposal is left to repeat.');
  updateRound(draft, ({ repeats }) => ({ repeats: [...repeats, { config, of }] }));
  // A repeat by the evaluator's own key is a new config, which must not be proposed again either.
  draft.seen.set(canonicalKey(config), of);
}

function addInsights(draft: Draft, event: EventOf<'insights-written'>): void {
  const { provisional, failures, guide, performance } = event;
  const candidates = draft.candidates.length;
  for (const { candidate, insight } of failures)
    updateCandidate(draft, candidate, (old) => ({ ...old, insight }));
  const { rounds } = updateGeneration(draft, (old) => ({
    guide: guide ?? old.guide,
    performance: performance ?? old.performance,
  }));
  if (provisional) {
    draft.summarised = candidates;
    return;
  }
  updateRound(draft, () => ({ closed: true }));
  const valid = candidatesIn(draft, rounds.slice(-1)).filter(isValid).length;
  if (guide) draft.guide = { insight: guide, valid, candidates };
  if (performance) draft.performance = performance;
}
