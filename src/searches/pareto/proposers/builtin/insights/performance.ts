import { own } from '../../../../../base/json';
import { counted, rounded } from '../../../../../base/wording';
import type { Objective, Problem } from '../../../../../problem/schema';
import { isValid, type ValidCandidate } from '../../../../../run/candidate';
import { isNoisy } from '../../../../../run/noise/state';
import type { RunState } from '../../../../../run/state/state';
import { effectsOn, termsOf, type Effect } from './effects';
import { evenSample, featuresOf, subjectOf, withUnit } from './features';
import { describeRequirements, mostMissed } from './requirements';
import { describeRule, simpleRules } from './rules';
import { shareOf } from './shares';

const LARGEST_SAMPLE = 400;
/** The chance that an analysis of pure noise reports an effect on any objective. */
const FALSE_POSITIVE_RATE = 0.02;
const MOST_EFFECTS = 8;
const MOST_FRONT_LINES = 2;

/** An objective, or a metric that a requirement limits. */
type Measured = Pick<Objective, 'name' | 'unit'>;

/** How the requirements fare, which parameters move which objective, what sets the front apart, and what changes along it. */
export function analysePerformance(state: RunState): string | null {
  const { problem, front } = state;
  const valid = state.candidates.filter(isValid);
  if (valid.length === 0) return null;
  const perObjective = Math.min(3, Math.floor(MOST_EFFECTS / problem.objectives.length));
  const found = effectsAmong(problem, valid, [...problem.objectives, ...mostMissedMetric(state, valid)]);
  const overall = found.flatMap(({ objective, effects }) =>
    effects.slice(0, perObjective).map((effect) => describeEffect(objective, effect)),
  );
  // Estimates are alike for similar configs, so a noisy front has patterns even where no parameter matters.
  const moving = found.flatMap(({ effects }) => effects.flatMap(({ feature }) => feature.parameters));
  const parameters = Object.entries(problem.parameters).filter(
    ([name]) => !isNoisy(state) || moving.includes(name),
  );
  const explained = { ...problem, parameters: Object.fromEntries(parameters) };
  const lines = [
    ...overall,
    ...sharedByFront(explained, front, valid),
    ...alongFront(explained, front, valid),
  ];
  if (lines.length === 0)
    lines.push(`No parameter shows a clear effect yet, in ${counted(valid.length, 'valid candidate')}.`);
  if (overall.length > 0 && valid.length > LARGEST_SAMPLE)
    lines.push(`Medians are of an even sample of at most ${LARGEST_SAMPLE} candidates.`);
  return [...describeRequirements(state, valid), ...lines].map((line) => `- ${line}`).join('\n');
}

/** The number whose requirement is missed most, unless it is an objective or some results lack it. */
function mostMissedMetric(state: RunState, valid: readonly ValidCandidate[]): Measured[] {
  const name = mostMissed(state, valid)?.requirement.name;
  if (name === undefined || state.problem.objectives.some((objective) => objective.name === name)) return [];
  return valid.every(({ metrics }) => Object.hasOwn(metrics, name)) ? [{ name }] : [];
}

function effectsAmong(
  { parameters }: Problem,
  candidates: readonly ValidCandidate[],
  measured: readonly Measured[],
): { objective: Measured; effects: Effect[] }[] {
  const sample = evenSample(candidates, LARGEST_SAMPLE);
  const configs = sample.map(({ config }) => config);
  const terms = termsOf(featuresOf(parameters, configs), configs);
  return measured.map((objective) => {
    // The test of significance needs independent values, which plain means are and estimates are not.
    const values = sample.map(
      (candidate) => own(candidate.outdated ? candidate.objectives : candidate.means, objective.name) ?? NaN,
    );
    return { objective, effects: effectsOn(values, terms, FALSE_POSITIVE_RATE / measured.length) };
  });
}

function sharedByFront(
  problem: Problem,
  front: readonly ValidCandidate[],
  valid: readonly ValidCandidate[],
): string[] {
  if (front.length === 0) return [];
  const members = new Set(front.map(({ id }) => id));
  const marked = front.map(({ config }) => config);
  const unmarked = valid.flatMap(({ id, config }) => (members.has(id) ? [] : [config]));
  return simpleRules(problem.parameters, { marked, unmarked })
    .filter((rule) => rule.hits >= 0.75 * marked.length)
    .slice(0, MOST_FRONT_LINES)
    .map((rule) => {
      const hits = shareOf(rule.hits, marked.length, 'member');
      const falseHits = shareOf(rule.falseHits, unmarked.length, 'other valid candidate');
      return `In ${hits} of the front, ${describeRule(rule)}. That is true of ${falseHits}.`;
    });
}

/** Each parameter is named only once, since on a front whatever improves one objective worsens another. */
function alongFront(
  problem: Problem,
  front: readonly ValidCandidate[],
  valid: readonly ValidCandidate[],
): string[] {
  if (front.length === 0 || front.length === valid.length) return [];
  const lines = new Map<string, string>();
  for (const { objective, effects } of effectsAmong(problem, front, problem.objectives)) {
    for (const effect of effects) {
      const name = subjectOf(effect.feature);
      if (!lines.has(name)) lines.set(name, `Along the front, ${describeEffect(objective, effect)}`);
    }
  }
  return [...lines.values()].slice(0, MOST_FRONT_LINES);
}

function describeEffect({ name, unit }: Measured, { feature, shape, groups, medians }: Effect): string {
  const [first, second, third] = readable(medians).map((value) => withUnit(value, unit));
  const rises = medians[1]! > medians[0]!;
  if (feature.opposite) {
    const level = rises ? 'higher' : 'lower';
    return `${name} tends to be ${level} when ${feature.label}: its median is ${second}, against ${first} when ${feature.opposite}.`;
  }
  const edges = readable(groups.flatMap(({ from, to }) => [from, to]));
  const range = (index: number): string => {
    const [from, to] = [edges[2 * index]!, edges[2 * index + 1]!];
    return `${from === to ? '' : `${from} to `}${withUnit(to, feature.unit)}`;
  };
  if (shape === 'curve') {
    const level = rises ? 'highest' : 'lowest';
    return `${name} tends to be ${level} with ${feature.label} in between: its median is ${second} at ${range(1)}, against ${first} below that and ${third} above.`;
  }
  const direction = rises ? 'rise' : 'fall';
  return `${name} tends to ${direction} as ${feature.label} rises: its median is ${first} with ${feature.label} at ${range(0)}, and ${second} at ${range(1)}.`;
}

/** Three digits, or as many more as it takes for different numbers to look different. */
function readable(values: readonly number[]): readonly number[] {
  for (let digits = 3; digits < 17; digits++) {
    const short = values.map((value) => rounded(value, digits));
    if (new Set(short).size === new Set(values).size) return short;
  }
  return values;
}
