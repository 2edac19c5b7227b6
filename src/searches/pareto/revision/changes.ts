import { canonicalKey, hasValue, mapValues, own, type Json } from '../../../base/json';
import { listOf, quote, shorten } from '../../../base/wording';
import { describeBelief } from '../../../problem/beliefs';
import { describeCondition } from '../../../problem/conditions';
import { domainOf, type Parameter } from '../../../problem/parameters/table';
import { combined, describeRequirement } from '../../../problem/requirements';
import type { Objective, Problem } from '../../../problem/schema';

const LONGEST_CHANGE = 300;
/** The keys of a problem that have sentences of their own. Any other is only named. */
const DESCRIBED = ['name', 'parameters', 'objectives', 'constraints', 'requirements', 'beliefs'];

/** Whether two parts of a problem are equal, whatever the order of their keys. */
export function isSame(one: unknown, other: unknown): boolean {
  const keyOf = (part: unknown): string => canonicalKey(JSON.parse(JSON.stringify(part ?? null)) as Json);
  return keyOf(one) === keyOf(other);
}

/** The names of the objectives that both problems have, with the same goal. */
export function keptObjectives(before: Problem, after: Problem): string[] {
  return after.objectives
    .filter((objective) =>
      before.objectives.some((old) => isSame(withoutWording(old), withoutWording(objective))),
    )
    .map(({ name }) => name);
}

/** Whether two problems differ at most in their names, descriptions, units and beliefs, which bear on no result. */
export function differOnlyInWording(before: Problem, after: Problem): boolean {
  const substanceOf = (problem: Problem): object => ({
    ...withoutWording(problem),
    name: undefined,
    parameters: mapValues(problem.parameters, withoutWording),
    objectives: problem.objectives.map(withoutWording),
    requirements: combined(problem.requirements ?? []),
    beliefs: undefined,
  });
  return isSame(substanceOf(before), substanceOf(after));
}

function withoutWording(part: object): object {
  return { ...part, unit: undefined, description: undefined, bestKnown: undefined };
}

/** Every difference between two problems, each in a sentence. `metrics` names the other numbers in the results. */
export function describeChanges(before: Problem, after: Problem, metrics: ReadonlySet<string>): string[] {
  const byName = ({ objectives }: Problem): Record<string, Objective> =>
    Object.fromEntries(objectives.map((objective) => [objective.name, objective]));
  const order = (one: Problem, other: Problem): string[] =>
    Object.keys(byName(one)).filter((name) => Object.hasOwn(byName(other), name));
  return [
    ...(before.name === after.name ? [] : [`The problem is renamed to ${quote(after.name)}.`]),
    ...paired(before.parameters, after.parameters).flatMap((pair) => parameterChanges(...pair)),
    ...listChanges('constraint', before, after, ({ constraints }) => constraints),
    ...paired(byName(before), byName(after)).flatMap((pair) => objectiveChanges(...pair, metrics)),
    ...(isSame(order(before, after), order(after, before)) ? [] : ['The objectives change their order.']),
    ...listChanges('requirement', before, after, ({ requirements = [] }) =>
      combined(requirements).map(describeRequirement),
    ),
    ...listChanges('belief', before, after, ({ beliefs = [] }) =>
      beliefs.map((belief) => `"${describeBelief(belief)}"`),
    ),
    ...paired<unknown>(before, after)
      .filter(([key, old, now]) => !DESCRIBED.includes(key) && !isSame(old, now))
      .map(([key]) => (key === 'seeds' ? 'The seeds change.' : `The problem's ${key} changes.`)),
  ].map((sentence) => shorten(sentence, LONGEST_CHANGE));
}

function paired<Part>(
  before: Readonly<Record<string, Part>>,
  after: Readonly<Record<string, Part>>,
): [name: string, old: Part | undefined, now: Part | undefined][] {
  return Object.keys({ ...after, ...before }).map((name) => [name, own(before, name), own(after, name)]);
}

function listChanges(
  noun: string,
  before: Problem,
  after: Problem,
  textsOf: (problem: Problem) => readonly string[],
): string[] {
  const [old, now] = [textsOf(before), textsOf(after)];
  const line = (text: string): string => text.trim().replace(/\s+/g, ' ');
  return [
    ...old.filter((text) => !now.includes(text)).map((text) => `The ${noun} ${line(text)} is removed.`),
    ...now.filter((text) => !old.includes(text)).map((text) => `The ${noun} ${line(text)} is added.`),
  ];
}

function parameterChanges(name: string, old?: Parameter, now?: Parameter): string[] {
  if (!now) return [`The parameter ${name} is removed.`];
  const condition = describeCondition(now);
  if (!old)
    return [
      `The parameter ${name} is added: ${domainOf(now).describe(8)}${condition ? `, when ${condition}` : ''}.`,
    ];
  const changes = [
    ...valueChanges(name, old, now),
    ...(isSame(old.when, now.when)
      ? []
      : [`${name} is now active ${condition ? `only when ${condition}` : 'always'}.`]),
    ...(isSame({ value: old.default }, { value: now.default })
      ? []
      : [`The default of ${name} is now ${quote(now.default)}.`]),
    ...wordingChanges(name, old, now),
  ];
  return changes.length > 0 || isSame(old, now) ? changes : [`The declaration of ${name} changes.`];
}

function valueChanges(name: string, old: Parameter, now: Parameter): string[] {
  const [from, to] = [domainOf(old), domainOf(now)];
  if (from.code && to.code && from.code.source !== to.code.source)
    return [`The file ${to.code.file} has changed, and is a new seed.`];
  const scale =
    from.range && to.range && from.range.log !== to.range.log
      ? [`${name} is now searched on a ${to.range.log ? 'log' : 'linear'} scale.`]
      : [];
  if (from.describe(Infinity) === to.describe(Infinity)) return scale;
  if (from.range && to.range && old.type === now.type && from.range.step === to.range.step) {
    const [lower, higher] = [from.range.low - to.range.low, to.range.high - from.range.high];
    const verb = lower >= 0 && higher >= 0 ? 'widens' : lower <= 0 && higher <= 0 ? 'narrows' : 'moves';
    const spans = [to.range, from.range].map(({ low, high }) => `${low} to ${high}`);
    return [`The range of ${name} ${verb}: ${spans[0]}, where it was ${spans[1]}.`, ...scale];
  }
  const [listed, listedNow] = [from, to].map(({ choices, items }) => (choices ?? items)?.listed ?? []) as [
    Json[],
    Json[],
  ];
  const gained = listedNow.filter((value) => !hasValue(listed, value));
  const lost = listed.filter((value) => !hasValue(listedNow, value));
  const parts = [
    gained.length > 0 && `gains ${listOf(gained, 8)}`,
    lost.length > 0 && `loses ${listOf(lost, 8)}`,
  ].filter(Boolean);
  const lists = {
    choices: undefined,
    items: undefined,
    when: undefined,
    default: undefined,
    unit: undefined,
    description: undefined,
  };
  return parts.length > 0 && isSame({ ...old, ...lists }, { ...now, ...lists })
    ? [`${name} ${parts.join(', and ')}.`]
    : [`${name} is now ${to.describe(8)}, where it was ${from.describe(8)}.`, ...scale];
}

function objectiveChanges(
  name: string,
  old: Objective | undefined,
  now: Objective | undefined,
  metrics: ReadonlySet<string>,
): string[] {
  if (!now) return [`The objective ${name} is removed, and its values stay as a metric.`];
  const goal = describeGoal(now);
  if (!old)
    return [
      metrics.has(name)
        ? `The metric ${name} becomes an objective, ${goal}.`
        : `The objective ${name} is added, ${goal}.`,
    ];
  return [
    ...(isSame(withoutWording(old), withoutWording(now)) ? [] : [`${name} is now ${goal}.`]),
    ...(old.bestKnown === now.bestKnown ? [] : [`The best known ${name} is now ${quote(now.bestKnown)}.`]),
    ...wordingChanges(name, old, now),
  ];
}

function describeGoal({ goal, target }: Objective): string {
  return goal === 'target' ? `to come near to ${target}` : `to be ${goal}imised`;
}

type Wording = Pick<Objective, 'unit' | 'description'>;

function wordingChanges(name: string, old: Wording, now: Wording): string[] {
  const unit = `${name} is now shown ${now.unit ? `in ${now.unit}` : 'without a unit'}. Its values are not converted.`;
  return [
    ...(old.unit === now.unit ? [] : [unit]),
    ...(old.description === now.description ? [] : [`The description of ${name} changes.`]),
  ];
}
