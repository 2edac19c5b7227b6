import { own } from '../../../../../base/json';
import { rounded, shorten } from '../../../../../base/wording';
import { section, sections } from '../../../../../models/text/layout';
import { spreadAlong } from '../../../../../pareto/spread';
import { meetsLimits } from '../../../../../problem/objectives';
import { describeMargin } from '../../../../../problem/requirements';
import type { Config, Objective } from '../../../../../problem/schema';
import {
  isEligible,
  isValid,
  numbersOf,
  type FailedCandidate,
  type ValidCandidate,
} from '../../../../../run/candidate';
import type { RunState } from '../../../../../run/state/state';
import { allMissRequirements, leadingCandidates, marginsIn, type Margin } from '../../../margins';
import { guidanceOf, paretoStateOf } from '../../../state/state';

// Every list and text here has a cap, so that a prompt's size does not depend on the run's length.
const CONFIG_LENGTH = 12_000;
const REMARK_LENGTH = 700;
const DOMINATED_SHOWN = 3;
const MISSES_SHOWN = 3;
const MARGINS_SHOWN = 10;

export function showConfig(config: Config, limit = CONFIG_LENGTH): string {
  return shorten(JSON.stringify(config), limit);
}

export function showValue({ name, unit }: Objective, { objectives, errors }: ValidCandidate): string {
  const error = own(errors ?? {}, name);
  return `${rounded(objectives[name] ?? NaN, 5)}${error ? ` ± ${rounded(error, 2)}` : ''}${unit ? ` ${unit}` : ''}`;
}

/** How large the noise is, so that the model doesn't explain luck. It is empty in an exact run. */
export function noiseSection({ noise }: RunState): string {
  const sizes = Object.entries(noise ?? {})
    .filter(([, { size }]) => size > 0)
    .map(
      ([name, { size, relative }]) =>
        `${name} by about ${relative ? `${rounded(100 * size, 2)}%` : rounded(size, 2)}`,
    );
  if (sizes.length === 0) return '';
  return section(
    'The measurements are noisy',
    `Measuring one config again changes ${shorten(sizes.join(', '), REMARK_LENGTH)} (one standard deviation). A value \
with ± is an estimate and its standard error, and any other is as measured. A difference of less than twice the \
noise may be luck, so draw no lesson from it.`,
  );
}

export function showValid(state: RunState, candidate: ValidCandidate): string {
  const results = state.problem.objectives.map(
    (objective) => `${objective.name} = ${showValue(objective, candidate)}`,
  );
  const margins = marginsIn(state)(candidate);
  const metrics = Object.entries(candidate.metrics)
    .filter(([name]) => !margins.some(({ requirement }) => requirement.name === name))
    .map(([name, value]) => `${name} = ${rounded(value)}`);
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
    'Also measured': metrics.join(', '),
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

export function showFailed(candidate: FailedCandidate, { withInsight }: { withInsight: boolean }): string {
  return entry(candidate, {
    [WHEN_IT_FAILED[candidate.failure.phase]]: candidate.failure.message,
    Feedback: candidate.feedback,
    Diagnosis: withInsight ? candidate.insight?.text : null,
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

/** Members of the front, spread along it and listed from one end to the other. An empty front gives way to the nearest. */
export function frontSection(state: RunState, count: number): string {
  if (state.front.length === 0) return nearestSection(state, count);
  const aimed = state.front.filter(({ objectives }) =>
    meetsLimits(state.problem.objectives, objectives, guidanceOf(state).aim ?? {}),
  );
  const front = aimed.length > 0 ? aimed : state.front;
  const points = front.map(({ point }) => point);
  const members = spreadAlong(points, count)
    .flatMap((index) => front[index] ?? [])
    .sort((a, b) => (a.point[0] ?? 0) - (b.point[0] ?? 0));
  const { length } = state.front;
  const share = members.length < length ? `${members.length} of its ${length} members` : 'all of it';
  const shown = members.map((member) => showValid(state, member));
  return section(`The Pareto front so far (${share})`, shown.join('\n'));
}

function nearestSection(state: RunState, count: number): string {
  const shown = leadingCandidates(state)
    .slice(0, count)
    .map((candidate) => showValid(state, candidate));
  return section(
    allMissRequirements(state)
      ? 'The candidates nearest to meeting all the requirements (the nearest first)'
      : 'Valid candidates that were measured in an earlier set-up',
    shown.join('\n'),
  );
}

/** The latest candidates that miss a requirement, but for those that an empty front has shown as the nearest. */
export function missesSection(state: RunState, nearestShown: number): string {
  const shown = leadingCandidates(state).slice(0, nearestShown);
  const misses = state.candidates
    .slice(-4 * MISSES_SHOWN)
    .filter(isValid)
    .filter((candidate) => candidate.unmet.length > 0 && !shown.includes(candidate))
    .slice(-MISSES_SHOWN);
  return section(
    'Recent candidates that missed a requirement',
    misses.map((candidate) => showValid(state, candidate)).join('\n'),
  );
}

/** The latest candidates that the front beats. They show the model what became of its ideas that did not work. */
export function dominatedSection(state: RunState): string {
  const dominated = state.candidates
    .slice(-4 * DOMINATED_SHOWN)
    .filter(isEligible)
    .filter(({ id }) => !state.front.some((member) => member.id === id))
    .slice(-DOMINATED_SHOWN);
  return section(
    'Recent candidates that were valid, but are beaten by the front',
    dominated.map((candidate) => showValid(state, candidate)).join('\n'),
  );
}

/** The constraint guide and the performance insights, as far as they are switched on and written. */
export function learntSections(state: RunState): string {
  const { settings } = state;
  const { guide, performance, guidance } = paretoStateOf(state);
  return sections(
    noiseSection(state),
    section('How to stay valid', guidance.guide ?? (settings.constraintGuide ? guide?.insight.text : '')),
    section('What has been learnt about performance', settings.performanceInsights ? performance?.text : ''),
  );
}
