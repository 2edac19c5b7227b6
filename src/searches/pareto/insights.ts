import { inParallel } from '../../base/parallel';
import { isAsync } from '../../engine/pacing';
import { sample } from '../../numeric/random';
import { isFailed, isValid, type FailedCandidate, type Insight } from '../../run/candidate';
import { RunStop } from '../../run/limits/stop';
import { candidateById, latestFailures } from '../../run/state/candidates';
import { candidatesIn, lastRound, type Round } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { situationFor, type ParetoContext } from './context';
import type { Analyst, Proposer, Situation } from './proposers/proposer';
import { guidanceOf, paretoStateOf } from './state/state';

interface InsightContext extends ParetoContext {
  readonly proposer: Pick<Proposer, 'analyst' | 'pace'>;
}

interface Occasion {
  readonly endsGeneration: boolean;
  readonly provisional?: boolean;
}

/**
 * Writes what a round taught. The three kinds don't read each other, so their calls overlap, and they are
 * logged as one event, so that a run which is cut between them asks the same questions again.
 */
export async function writeInsights(
  context: InsightContext,
  round: Round,
  occasion: Occasion,
): Promise<void> {
  const { state, proposer, record } = context;
  const { analyst } = proposer;
  const { failureInsights, constraintGuide, performanceInsights, callConcurrency } = state.settings;
  const situation = (purpose: string): Situation =>
    situationFor(context, round.generation, round.index, purpose);
  // A closed round is looked at again only when the run stops with it, and then its failures are explained.
  const fresh = isAsync(state)
    ? arrivedUnexplained(state)
    : round.closed
      ? []
      : candidatesIn(state, [round]).filter(isFailed);
  // Rounds at a proposer's own pace are too small to be worth a call each, so a model reads the whole generation.
  const waits = proposer.pace === 'own' && analyst?.source === 'model';
  const whole = analyst?.source === 'computed' ? withEarlier : waits && !isAsync(state) ? unexplained : null;
  const failed =
    whole && occasion.endsGeneration ? whole(state, fresh) : waits && !occasion.endsGeneration ? [] : fresh;

  let failures: { candidate: number; insight: Insight }[] = [];
  let guide: Insight | null = null;
  let performance: Insight | null = null;
  const tasks: (() => Promise<void>)[] = [];
  if (analyst && failureInsights && failed.length > 0) {
    tasks.push(async () => {
      failures = matched(failed, await analyst.explainFailures(failed, situation('failures')), analyst);
    });
  }
  if (
    analyst &&
    constraintGuide &&
    guidanceOf(state).guide === null &&
    (waits || (isAsync(state) && analyst.source === 'model')
      ? failed.length > 0
      : isGuideDue(state, round, analyst, occasion))
  ) {
    tasks.push(async () => {
      const examples = guideExamples(situation('examples'));
      guide = insightFrom(await analyst.writeGuide(examples, situation('guide')), analyst);
    });
  }
  if (analyst && performanceInsights && occasion.endsGeneration && state.front.length > 0) {
    tasks.push(async () => {
      performance = insightFrom(await analyst.analysePerformance(situation('performance')), analyst);
    });
  }
  await inParallel(tasks, callConcurrency);
  const { provisional = false } = occasion;
  const place = { generation: round.generation, round: round.index };
  await record({ type: 'insights-written', ...place, provisional, failures, guide, performance });
}

const LATEST_FAILURES = 20;

/** In an asynchronous run, a failure arrives after its round has been closed. */
function arrivedUnexplained(state: RunState): FailedCandidate[] {
  return latestFailures(state, LATEST_FAILURES).filter(({ insight }) => !insight);
}

/** Past this many candidates, one more generation adds too little evidence to explain old failures anew. */
const YOUNG_RUN = 300;

/** A computed insight is free and sharpens with the data, so "too little data yet" need not be the last word. */
function withEarlier(state: RunState, fresh: readonly FailedCandidate[]): readonly FailedCandidate[] {
  return state.candidates.length <= YOUNG_RUN ? state.candidates.filter(isFailed) : fresh;
}

/** Those of an earlier stop are explained again, so that a run which was stopped equals one that was not. */
function unexplained(state: RunState): readonly FailedCandidate[] {
  return candidatesIn(state, state.generations.at(-1)?.rounds ?? []).filter(isFailed);
}

/** When the run stops inside a generation, the person still gets to read what it taught. */
export async function writeProvisionalInsights(context: InsightContext): Promise<void> {
  const { state, signal } = context;
  const round = lastRound(state);
  const summarised = state.generations.at(-1)?.finished && !isAsync(state);
  if (!round || summarised || paretoStateOf(state).summarised === state.candidates.length) return;
  try {
    await writeInsights(context, round, { endsGeneration: true, provisional: true });
  } catch (error) {
    // The run is stopping already, for a better reason than a call that could not be made.
    if (signal.aborted || !(error instanceof RunStop) || error.stop.reason === 'storage') throw error;
  }
}

/**
 * A model writes the guide at the first failure, and again when there are new failures and a round has done
 * better than the one that last wrote it. A computed guide is free, and is kept up to date.
 */
function isGuideDue(
  state: RunState,
  round: Round,
  { source }: Analyst,
  { endsGeneration }: Occasion,
): boolean {
  const { failed } = state;
  const { guide } = paretoStateOf(state);
  if (failed.length === 0) return false;
  if (source === 'computed') return guide === null || endsGeneration;
  if (round.closed || (failed.at(-1) ?? 0) <= (guide?.candidates ?? 0)) return false;
  return guide === null || candidatesIn(state, [round]).filter(isValid).length > guide.valid;
}

/** The failures of the latest round that had any, filled up with a seeded sample of earlier ones. */
function guideExamples({ state, random }: Situation): FailedCandidate[] {
  const count = state.settings.failureExamples;
  const byId = (ids: readonly number[]): FailedCandidate[] =>
    ids.flatMap((id) => candidateById(state, id) ?? []).filter(isFailed);
  const recent = latestFailures(state, count);
  const last = recent.at(-1);
  const latest = recent.filter(
    ({ generation, round }) => generation === last?.generation && round === last.round,
  );
  const earlier = sample(state.failed.slice(0, -latest.length), count - latest.length, random);
  return byId(earlier.sort((a, b) => a - b)).concat(latest);
}

function matched(
  failed: readonly FailedCandidate[],
  texts: readonly (string | null)[],
  { source }: Analyst,
): { candidate: number; insight: Insight }[] {
  const spare = source === 'model' ? texts.findLast((text) => text) : null;
  return failed.flatMap(({ id }, index) => {
    const text = texts[index];
    if (text) return [{ candidate: id, insight: { text, source } }];
    return spare ? [{ candidate: id, insight: { text: spare, source, shared: true } }] : [];
  });
}

function insightFrom(text: string | null, { source }: Analyst): Insight | null {
  return text ? { text, source } : null;
}
