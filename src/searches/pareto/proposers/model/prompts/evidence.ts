import { own } from '../../../../../base/json';
import { rounded, shorten } from '../../../../../base/wording';
import { section, sections } from '../../../../../models/text/layout';
import { mostBalanced } from '../../../../../pareto/minimax';
import { spreadAlong } from '../../../../../pareto/spread';
import { meetsLimits } from '../../../../../problem/objectives';
import { describeMargin } from '../../../../../problem/requirements';
import type { Config } from '../../../../../problem/schema';
import { freeFormParameters } from '../../../../../problem/space';
import { isValid, numbersOf, type FailedCandidate, type ValidCandidate } from '../../../../../run/candidate';
import { latestFailures } from '../../../../../run/state/candidates';
import type { RunState } from '../../../../../run/state/state';
import { roundsWithCalls } from '../../../calls';
import { isByModel } from '../../../insights';
import { allMissRequirements, leadingCandidates, marginsIn, type Margin } from '../../../margins';
import { guidanceOf, paretoStateOf } from '../../../state/state';
import type { Agenda } from '../agenda';

// Every list and text here has a cap, so that a prompt's size does not depend on the run's length.
const CONFIG_LENGTH = 12_000;
const REMARK_LENGTH = 700;
const LEADERS_SHOWN = 6;
const DETAILS_SHOWN = 4;
const NEW_FAILURES_SHOWN = 8;
const MARGINS_SHOWN = 10;

export function showConfig(config: Config, limit = CONFIG_LENGTH): string {
  return shorten(JSON.stringify(config), limit);
}

/** An objective or a metric, with its standard error if it is an estimate. */
export function showNumber(candidate: Omit<ValidCandidate, 'status'>, name: string, digits = 5): string {
  const value = own(numbersOf(candidate), name);
  const error = own(candidate.errors ?? {}, name);
  return value === undefined ? '-' : `${rounded(value, digits)}${error ? ` ± ${rounded(error, 2)}` : ''}`;
}

/** How large the noise is, so that the model doesn't explain luck. It is empty while that is not known. */
export function noiseSection({ noise, repeatability }: RunState): string {
  const sizes = Object.entries(noise ?? {})
    .filter(([, { size }]) => size > 0)
    .map(
      ([name, { size, relative }]) =>
        `${name} by about ${relative ? `${rounded(100 * size, 2)}%` : rounded(size, 2)}`,
    );
  if (sizes.length === 0)
    return section(
      'Noise',
      repeatability === 'exact'
        ? 'Measuring a config again gives the same result. Similar configs may still differ for no visible reason, so do not read much into small differences.'
        : '',
    );
  return section(
    'The measurements are noisy',
    `Measuring one config again changes ${shorten(sizes.join(', '), REMARK_LENGTH)} (one standard deviation). A value \
with ± is an estimate and its standard error, and any other is as measured. A difference of less than twice the \
noise may be luck, so draw no lesson from it.`,
  );
}

/** Up to `count` candidates to build on: the most balanced member of the front, its ends, and others spread along it. */
export function leadersAmong(state: RunState, count: number): ValidCandidate[] {
  if (state.front.length === 0) return leadingCandidates(state).slice(0, count);
  const front = aimedFront(state);
  const spread = spreadAlong(
    front.map(({ point }) => point),
    count,
  ).map((index) => front[index]);
  return [...new Set([mostBalanced(front), ...spread])].flatMap((member) => member ?? []).slice(0, count);
}

function aimedFront(state: RunState): readonly ValidCandidate[] {
  const aim = guidanceOf(state).aim ?? {};
  const aimed = state.front.filter(({ objectives }) =>
    meetsLimits(state.problem.objectives, objectives, aim),
  );
  return aimed.length > 0 ? aimed : state.front;
}

/** The leading members of the front in full, from one end to the other. An empty front gives way to the nearest. */
export function frontSection(state: RunState): string {
  const leaders = leadersAmong(state, LEADERS_SHOWN);
  const { length } = state.front;
  const shown = (members: readonly ValidCandidate[]): string =>
    members.map((member) => showValid(state, member)).join('\n');
  if (length === 0) {
    const heading = 'The candidates nearest to meeting all the requirements (the nearest first)';
    return section(heading, allMissRequirements(state) ? shown(leaders) : '');
  }
  const share = leaders.length < length ? `${leaders.length} of its ${length} members` : 'all of it';
  const within = aimedFront(state).length < length ? ', from those that reach the aim' : '';
  const knee = leaders.length > 2 ? `; the most balanced is ${leaders[0]?.id}` : '';
  const inOrder = leaders.toSorted((a, b) => (a.point[0] ?? 0) - (b.point[0] ?? 0));
  return section(`The Pareto front so far (${share}${within}${knee})`, shown(inOrder));
}

/** The latest other results about which there is more to say than a row holds. */
export function detailSection(state: RunState): string {
  const leaders = leadersAmong(state, LEADERS_SHOWN);
  const isFreeForm = freeFormParameters(state.problem.parameters).length > 0;
  const latest = state.candidates
    .slice(-4 * DETAILS_SHOWN)
    .filter(isValid)
    .filter(
      (one) => !leaders.includes(one) && (isFreeForm || one.feedback !== null || one.rendered !== undefined),
    )
    .slice(-DETAILS_SHOWN);
  return section('Other recent results in full', latest.map((one) => showValid(state, one)).join('\n'));
}

/** The failures in full that the model has not seen yet, or is asked to diagnose or to write the guide from. */
export function failureSection(state: RunState, { failures, guideExamples }: Agenda): string {
  const since = roundsWithCalls(state, 1)[0]?.firstCandidate ?? 0;
  const unseen = latestFailures(state, NEW_FAILURES_SHOWN).filter(({ id }) => id >= since);
  const shown = [...new Set([...guideExamples, ...failures, ...unseen])].sort((a, b) => a.id - b.id);
  return section('Failed candidates in full', shown.map((failure) => showFailed(state, failure)).join('\n'));
}

/** The constraint guide and the performance insights, as far as they are switched on and a person or the model wrote them. */
export function notesSections(state: RunState): string {
  const { settings } = state;
  const { guide, performance, guidance } = paretoStateOf(state);
  const ownGuide = settings.constraintGuide && isByModel(guide?.insight) ? guide.insight.text : '';
  return sections(
    guidance.guide === null
      ? section('Your last guide to staying valid', ownGuide)
      : section('How to stay valid, from the person who runs this', guidance.guide),
    section(
      'Your last insights (written before the latest results)',
      settings.performanceInsights ? performance?.text : '',
    ),
  );
}

function showValid(state: RunState, candidate: ValidCandidate): string {
  const results = state.problem.objectives.map(
    ({ name, unit }) => `${name} = ${showNumber(candidate, name)}${unit ? ` ${unit}` : ''}`,
  );
  const margins = marginsIn(state)(candidate);
  return entry(candidate, {
    Result: results.join(', '),
    'Requirements missed': showMargins(
      candidate,
      margins.filter(({ relative }) => relative < 0),
    ),
    'Requirements met': showMargins(
      candidate,
      margins.filter(({ relative }) => relative >= 0),
    ),
    Feedback: candidate.feedback,
  });
}

/** The margins come with the worst first, so those that are left out matter least. */
function showMargins(candidate: ValidCandidate, margins: readonly Margin[]): string {
  const values = numbersOf(candidate);
  const shown = margins.slice(0, MARGINS_SHOWN).map(({ requirement }) => describeMargin(requirement, values));
  const rest = margins.length - shown.length;
  return [...shown, ...(rest > 0 ? [`and ${rest} more`] : [])].join('; ');
}

const WHEN_IT_FAILED = {
  validate: 'Refused before measuring',
  materialize: 'Failed while being built',
  prepare: 'Failed while being built',
  evaluate: 'Failed while being measured',
  timeout: 'Ran out of time',
};

function showFailed({ settings }: RunState, candidate: FailedCandidate): string {
  const { failure, feedback, insight } = candidate;
  return entry(candidate, {
    [WHEN_IT_FAILED[failure.phase]]: failure.message,
    Feedback: feedback,
    'Your diagnosis': settings.failureInsights && isByModel(insight) && !insight.shared ? insight.text : null,
  });
}

function entry(
  { id, config, rendered }: ValidCandidate | FailedCandidate,
  remarks: Readonly<Record<string, string | null | undefined>>,
): string {
  const lines = Object.entries({ 'Reads as': rendered, ...remarks }).flatMap(([label, text]) =>
    text ? [`  ${label}: ${shorten(text.trim(), REMARK_LENGTH).replaceAll('\n', '\n    ')}`] : [],
  );
  return [`Candidate ${id}: ${showConfig(config)}`, ...lines].join('\n');
}
