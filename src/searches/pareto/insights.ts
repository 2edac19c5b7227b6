import { isAsync } from '../../engine/pacing';
import { isFailed, type FailedCandidate, type Insight } from '../../run/candidate';
import { usesModel } from '../../run/settings/proposers';
import { latestFailures } from '../../run/state/candidates';
import { candidatesIn, lastRound, type Round } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import type { ParetoContext } from './context';
import type { Insights } from './events';
import { hasValidCandidate } from './margins';
import type { Analyst, Proposer } from './proposers/proposer';
import { guidanceOf, paretoStateOf } from './state/state';

type InsightContext = ParetoContext & { readonly proposer: Pick<Proposer, 'analyst'> };

const NONE: Insights = { failures: [], guide: null, performance: null };
const LATEST_FAILURES = 20;
/** Past this many candidates, one more generation adds too little evidence to explain old failures anew. */
const SMALL_RUN = 300;

/**
 * Logs what can be computed about the last round. A model writes its own insights when it next proposes, and those
 * replace the computed ones. So the last results of a run have insights too, at the cost of no call.
 */
export async function writeInsights(
  { state, record, proposer: { analyst } }: InsightContext,
  { endsGeneration, provisional }: { endsGeneration: boolean; provisional: boolean },
): Promise<void> {
  const round = lastRound(state);
  if (!round) return;
  const insights = analyst ? analyse(state, analyst, round, endsGeneration) : NONE;
  const place = { generation: round.generation, round: round.index };
  await record({ type: 'insights-written', ...place, provisional, ...insights });
}

/** Writes insights when the run stops inside a generation, so that the user can read what it taught. */
export async function writeProvisionalInsights(context: InsightContext): Promise<void> {
  const { state } = context;
  const summarised = state.generations.at(-1)?.finished && !isAsync(state);
  if (summarised || paretoStateOf(state).summarised === state.candidates.length) return;
  await writeInsights(context, { endsGeneration: true, provisional: true });
}

export function isByModel(insight: Insight | null | undefined): insight is Insight {
  return insight?.source === 'model';
}

/** Computed insights improve with more results, so they are all renewed when a generation ends. */
function analyse(state: RunState, analyst: Analyst, round: Round, endsGeneration: boolean): Insights {
  const { settings } = state;
  const renews = endsGeneration && state.candidates.length <= SMALL_RUN;
  const due = renews ? state.candidates.filter(isFailed) : newFailures(state, round);
  const failures = settings.failureInsights ? due.filter(({ insight }) => !isByModel(insight)) : [];
  const texts = failures.length > 0 ? analyst.explainFailures(failures, state) : [];

  const { guide } = paretoStateOf(state);
  const isTaken =
    guidanceOf(state).guide !== null || (usesModel(settings.proposer) && isByModel(guide?.insight));
  const writesGuide =
    settings.constraintGuide && !isTaken && state.failed.length > 0 && (endsGeneration || !guide);
  const writesPerformance =
    settings.performanceInsights &&
    endsGeneration &&
    hasValidCandidate(state) &&
    !isByModel(state.generations.at(-1)?.performance);
  return {
    failures: failures.flatMap(({ id }, index) => {
      const insight = computed(texts[index]);
      return insight ? [{ candidate: id, insight }] : [];
    }),
    guide: writesGuide ? computed(analyst.writeGuide(state)) : null,
    performance: writesPerformance ? computed(analyst.analysePerformance(state)) : null,
  };
}

function computed(text: string | null | undefined): Insight | null {
  return text ? { text, source: 'computed' } : null;
}

function newFailures(state: RunState, round: Round): FailedCandidate[] {
  // In an asynchronous run, a failure arrives after its round has been closed.
  if (isAsync(state)) return latestFailures(state, LATEST_FAILURES).filter(({ insight }) => !insight);
  return round.closed ? [] : candidatesIn(state, [round]).filter(isFailed);
}
