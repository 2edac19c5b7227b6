import type { Problem } from '../../../problem/schema';
import { targetReached } from '../../../run/limits/goals';
import { endsSearch } from '../../../run/limits/stop';
import { COMMON_EVENTS, type CommonEvent } from '../../../run/log/events';
import {
  applyEstimates,
  beginConfirmation,
  finishConfirmation,
  planRemeasurement,
} from '../../../run/noise/fold';
import { applyConversions, applySetupVerdict } from '../../../run/setup/fold';
import type { Draft } from '../../../run/state/draft';
import type { Handlers, SearchLog } from '../../../run/state/fold';
import { settleAgain, updateCandidate } from '../../../run/state/fold-candidates';
import { openRound, updateGeneration, updateRound } from '../../../run/state/fold-generations';
import { candidatesIn } from '../../../run/state/generations';
import { stateBeliefs } from '../beliefs/stated';
import { unpacked } from '../code/unpack';
import { PARETO_EVENTS, type Insights, type ParetoEvent } from '../events';
import { revise } from '../revision/fold';
import { addRepeat, admit, admitTrials } from './fold-admission';
import { changeGuidance, narrow, review, withdraw } from './fold-guidance';
import { closeQuestion, openQuestion } from './fold-questions';
import { reopen, reviewWait } from './fold-stop';
import { guidanceOf, INITIAL_PARETO_STATE, paretoDraftOf, resultCount } from './state';

const HANDLERS: Handlers<ParetoEvent> & Partial<Handlers<CommonEvent>> = {
  'trials-imported': admitTrials,
  'round-proposed'(draft, event) {
    if (event.kind === 'user')
      changeGuidance(draft, { added: guidanceOf(draft).added.slice(event.proposals.length) });
    else closeQuestion(draft);
    if (event.insights) addInsights(draft, event.insights, false);
    openRound(draft, { ...event, proposals: event.proposals.map((one) => unpacked(draft, one)) });
  },
  'proposal-repeated': addRepeat,
  'candidate-admitted': admit,
  'insights-written'(draft, event) {
    addInsights(draft, event, event.provisional);
    if (!event.provisional) updateRound(draft, () => ({ closed: true }));
  },

  'remeasurements-planned'(draft, { purpose, candidates }) {
    for (const id of candidates) planRemeasurement(draft, id);
    const pareto = paretoDraftOf(draft);
    const generation = draft.generations.at(-1)?.index ?? 0;
    if (purpose === 'noise-check') pareto.checkedNoise = true;
    if (purpose === 'doubt') pareto.reviewedGeneration = generation;
    if (purpose === 'outdated') pareto.broughtBackIn = generation;
  },
  'results-estimated'(draft, { noise, estimates }) {
    applyEstimates(draft, noise, estimates);
    paretoDraftOf(draft).estimatedAt = resultCount(draft);
  },
  'confirmation-began'(draft, event) {
    beginConfirmation(draft, event);
    const confirmedAt = { evaluations: draft.reservedEvaluations, candidates: draft.candidates.length };
    if (!event.byUser) paretoDraftOf(draft).confirmedAt = confirmedAt;
  },
  'confirmation-finished'(draft, { confirmation }) {
    finishConfirmation(draft, confirmation);
    paretoDraftOf(draft).candidatesAtVerdict = draft.candidates.length;
  },

  'setups-compared'(draft, { verdict }) {
    applySetupVerdict(draft, verdict);
    const pareto = paretoDraftOf(draft);
    pareto.estimatedAt = null;
    if (!verdict.moved) return;
    // The new set-up may be noisy where the old one was exact, and a gain has to be confirmed under it.
    if (draft.repeatability === 'exact') draft.repeatability = 'unknown';
    pareto.checkedNoise = false;
    pareto.confirmedAt = { ...pareto.confirmedAt, candidates: 0 };
    pareto.broughtBackIn = -1;
  },
  'results-converted': (draft, { conversions }) => applyConversions(draft, conversions),

  'problem-revised': revise,
  'requirements-changed'(draft, { requirements }) {
    draft.problem = { ...draft.problem, requirements };
    paretoDraftOf(draft).candidatesAtRequirements = draft.candidates.length;
    paretoDraftOf(draft).estimatedAt = null;
    settleAgain(
      draft,
      draft.candidates.map(({ id }) => id),
    );
    const { reason } = draft.stop ?? {};
    if (reason === 'patience' || (reason === 'target' && !targetReached(draft)))
      reopen(draft, 'Paused, with other requirements.');
  },
  'beliefs-stated': stateBeliefs,
  'guide-edited': (draft, { text }) => changeGuidance(draft, { guide: text }),
  'candidate-added': (draft, { config, parents }) =>
    changeGuidance(draft, { added: [...guidanceOf(draft).added, { config, parents }] }),
  'candidate-withdrawn': withdraw,
  'parameter-narrowed': narrow,
  'aim-set': (draft, { aim }) => changeGuidance(draft, { aim }),
  'step-asked': (draft) => changeGuidance(draft, { stepping: true }),
  'approval-set'(draft, { on }) {
    changeGuidance(draft, { approvedUpTo: on ? draft.candidates.length : null });
    reviewWait(draft);
  },
  'candidates-reviewed': review,
  'call-started': openQuestion,
  'question-skipped'(draft) {
    closeQuestion(draft);
    reviewWait(draft);
  },
  'call-finished': reviewWait,
  'evaluation-finished': reviewWait,

  'generation-finished'(draft, { generation }) {
    const pareto = paretoDraftOf(draft);
    const candidates = candidatesIn(draft, draft.generations.at(-1)?.rounds ?? []);
    const idle = generation > 0 && candidates.every(({ measurements }) => measurements.length === 0);
    pareto.idleGenerations = idle ? pareto.idleGenerations + 1 : 0;
  },
  'run-stopped'(draft, stop) {
    // A run that is resumed after it stalled gets a fresh start.
    if (stop.reason === 'stalled') paretoDraftOf(draft).idleGenerations = 0;
    if (stop.reason === 'stepped' || endsSearch(stop)) changeGuidance(draft, { stepping: false });
    // An approval may have reached the log just before the stop that asks for it.
    reviewWait(draft);
  },
  'run-forked': (draft) => changeGuidance(draft, { stepping: false }),
};

/** The events of the Pareto search, and what they do to the state. */
export const PARETO_LOG: SearchLog = {
  events: { ...COMMON_EVENTS, ...PARETO_EVENTS },
  handlers: HANDLERS,
  problemFrom: (stored: Problem) => stored,
  initialState: () => INITIAL_PARETO_STATE,
};

function addInsights(draft: Draft, { failures, guide, performance }: Insights, provisional: boolean): void {
  const pareto = paretoDraftOf(draft);
  const candidates = draft.candidates.length;
  for (const { candidate, insight } of failures)
    updateCandidate(draft, candidate, (old) => ({ ...old, insight }));
  updateGeneration(draft, (old) => ({
    guide: guide ?? old.guide,
    performance: performance ?? old.performance,
  }));
  if (provisional) {
    pareto.summarised = candidates;
    return;
  }

  if (guide) pareto.guide = { insight: guide, candidates };
  if (performance?.source === 'model') pareto.performance = performance;
}
