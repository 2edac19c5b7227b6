import { inParallel } from '../../base/parallel';
import { isAsync } from '../../engine/pacing';
import { sample } from '../../numeric/random';
import { isFailed, type FailedCandidate, type Insight } from '../../run/candidate';
import { RunStop } from '../../run/limits/stop';
import { candidateById, latestFailures } from '../../run/state/candidates';
import { lastRound, type Round } from '../../run/state/generations';
import { situationFor, type ParetoContext } from './context';
import type { ParetoEventOf } from './events';
import { afterEachGeneration, afterEachRound, computedSchedule } from './insight-schedules';
import { hasValidCandidate } from './margins';
import type { Analyst, Proposer, Situation } from './proposers/proposer';
import { guidanceOf, paretoStateOf } from './state/state';

type InsightContext = ParetoContext & { readonly proposer: Pick<Proposer, 'analyst' | 'pace'> };
type Insights = Pick<ParetoEventOf<'insights-written'>, 'failures' | 'guide' | 'performance'>;

const NONE: Insights = { failures: [], guide: null, performance: null };

/** Logs what the last round taught. It is one event, so that a run which is cut off asks the same questions again. */
export async function writeInsights(
  context: InsightContext,
  { endsGeneration, provisional }: { endsGeneration: boolean; provisional: boolean },
): Promise<void> {
  const { analyst } = context.proposer;
  const round = lastRound(context.state);
  if (!round) return;
  const insights = analyst ? await analyse(context, analyst, round, endsGeneration) : NONE;
  const place = { generation: round.generation, round: round.index };
  await context.record({ type: 'insights-written', ...place, provisional, ...insights });
}

/** Writes insights when the run stops inside a generation, so that the user can read what it taught. */
export async function writeProvisionalInsights(context: InsightContext): Promise<void> {
  const { state, signal } = context;
  const summarised = state.generations.at(-1)?.finished && !isAsync(state);
  if (summarised || paretoStateOf(state).summarised === state.candidates.length) return;
  try {
    await writeInsights(context, { endsGeneration: true, provisional: true });
  } catch (error) {
    // The run is stopping already, and a call that could not be made must not replace the reason.
    if (signal.aborted || !(error instanceof RunStop) || error.stop.reason === 'storage') throw error;
  }
}

/** Asks for the kinds of insight that are switched on and due. They don't read each other, so their calls overlap. */
async function analyse(
  context: InsightContext,
  analyst: Analyst,
  round: Round,
  endsGeneration: boolean,
): Promise<Insights> {
  const { state, proposer } = context;
  const { settings } = state;
  const { source } = analyst;
  const modelSchedule = proposer.pace === 'calls' ? afterEachRound : afterEachGeneration;
  const due = (source === 'computed' ? computedSchedule : modelSchedule)(state, round, endsGeneration);
  const situation = (purpose: string): Situation =>
    situationFor(context, round.generation, round.index, purpose);

  const insights = { ...NONE };
  const tasks: (() => Promise<void>)[] = [];
  if (settings.failureInsights && due.failures.length > 0) {
    tasks.push(async () => {
      const texts = await analyst.explainFailures(due.failures, situation('failures'));
      insights.failures = diagnoses(due.failures, texts, source);
    });
  }
  if (settings.constraintGuide && due.guide && guidanceOf(state).guide === null) {
    tasks.push(async () => {
      const text = await analyst.writeGuide(guideExamples(situation('examples')), situation('guide'));
      if (text) insights.guide = { text, source };
    });
  }
  if (settings.performanceInsights && endsGeneration && hasValidCandidate(state)) {
    tasks.push(async () => {
      const text = await analyst.analysePerformance(situation('performance'));
      if (text) insights.performance = { text, source };
    });
  }
  await inParallel(tasks, settings.callConcurrency);
  return insights;
}

/** The failures of the latest round that had any, filled up with a seeded sample of earlier ones. */
function guideExamples({ state, random }: Situation): FailedCandidate[] {
  const count = state.settings.failureExamples;
  const recent = latestFailures(state, count);
  const last = recent.at(-1);
  const latest = recent.filter(
    ({ generation, round }) => generation === last?.generation && round === last.round,
  );
  const ids = sample(state.failed.slice(0, -latest.length), count - latest.length, random).sort(
    (a, b) => a - b,
  );
  const earlier = ids.flatMap((id) => candidateById(state, id) ?? []).filter(isFailed);
  return [...earlier, ...latest];
}

/** Pairs each failure with its text. If a model gave too few texts, the other failures share its last one. */
function diagnoses(
  failures: readonly FailedCandidate[],
  texts: readonly (string | null)[],
  source: Insight['source'],
): Insights['failures'] {
  const last = source === 'model' ? texts.findLast((text) => text) : null;
  return failures.flatMap(({ id }, index) => {
    const text = texts[index];
    if (text) return [{ candidate: id, insight: { text, source } }];
    return last ? [{ candidate: id, insight: { text: last, source, shared: true } }] : [];
  });
}
