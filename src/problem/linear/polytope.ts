import { own } from '../../base/json';
import { memoise } from '../../base/memoise';
import { randomFrom, type Random } from '../../numeric/random';
import { namesIn, neededBy } from '../constraints';
import type { Config, Parameters } from '../schema';
import { holds, partsOf, type LinearConstraint } from './recognition';
import { onSteps, spellingsOf } from './rounding';
import { nearestPoint, randomPoint, type Row, type System } from './system';
import { variableOf, type Variable } from './variables';

/**
 * The configs that meet a problem's linear constraints. Its functions change only the parameters in `names`. They
 * give back the config as it was if that is inside already, or if they find none that is.
 */
export interface Polytope {
  readonly names: ReadonlySet<string>;
  /** Whether these are all of the problem's constraints. */
  readonly isAll: boolean;
  contains(config: Config): boolean;
  missesEquality(config: Config): boolean;
  /** Draws the parameters again, inside. Given a fair draw from the ranges, the result is close to a fair one too. */
  redraw(config: Config, random: Random): Config;
  nearest(config: Config, random: Random): Config;
  /** A fixed sample of values inside, for the case that all parameters are active. It is empty if none is found. */
  examples(): readonly Config[];
}

/** The constraints that apply while certain parameters are active. */
interface Case {
  readonly names: readonly string[];
  readonly constraints: readonly LinearConstraint[];
  readonly system: System;
}

const MOVES_TO_STEPS = 100;
const LEVELS_SAMPLED = 64;
const EXAMPLES = 32;
/** The search keeps this share of a bound away from it, so that an evaluator's own rounding can't cross it. */
const MARGIN = 1e-6;

export const polytopeOf = memoise((parameters: Parameters, texts: readonly string[]): Polytope => {
  const parsed = texts.map((text) => ({
    ...partsOf(text, parameters),
    needs: neededBy(namesIn(text), parameters),
  }));
  const all = parsed.flatMap(({ linear, needs }) => linear.map((constraint) => ({ constraint, needs })));
  const names = new Set(all.flatMap(({ constraint }) => constraint.terms.map(({ name }) => name)));
  const conditional = Object.keys(parameters).filter((name) => parameters[name]!.when);
  const cases = new Map<string, Case>();
  const caseWithout = (inactive: readonly string[]): Case => {
    const key = JSON.stringify(inactive);
    if (!cases.has(key)) {
      const applying = all.filter(({ needs }) => !needs.some((name) => inactive.includes(name)));
      cases.set(
        key,
        caseWith(
          applying.map(({ constraint }) => constraint),
          parameters,
          inactive,
        ),
      );
    }
    return cases.get(key)!;
  };
  const caseOf = (config: Config): Case =>
    caseWithout(conditional.filter((name) => own(config, name) === undefined));
  const contains = (config: Config): boolean => caseOf(config).constraints.every((one) => holds(one, config));
  const moved = (config: Config, random: Random, startIn: (found: Case) => ArrayLike<number>): Config => {
    if (contains(config)) return config;
    const found = caseOf(config);
    // A search that can't succeed is slow, so it is made a few times only.
    if (examplesIn(found).length === 0) return config;
    return { ...config, ...valuesNear(found, startIn(found), random) };
  };
  return {
    names,
    isAll: parsed.every(({ rest }) => rest === null),
    contains,
    missesEquality: (config) =>
      caseOf(config).constraints.some((one) => one.low === one.high && !holds(one, config)),
    examples: () => examplesIn(caseWithout([])),
    redraw: (config, random) => moved(config, random, ({ system }) => randomPoint(system, random)),
    nearest: (config, random) =>
      moved(config, random, (found) => found.names.map((name) => Number(own(config, name)))),
  };
});

function caseWith(
  constraints: readonly LinearConstraint[],
  parameters: Parameters,
  inactive: readonly string[],
): Case {
  const termsOf = ({ terms }: LinearConstraint): LinearConstraint['terms'] =>
    terms.filter(({ name }) => !inactive.includes(name));
  const names = [...new Set(constraints.flatMap(termsOf).map(({ name }) => name))];
  const variables = names.map((name) => variableOf(parameters[name]!)!);
  // Two inequalities on one sum are one row, which is an equality if their bounds meet.
  const rows = new Map<string, Row & { isStrict: boolean }>();
  for (const constraint of constraints) {
    const terms = termsOf(constraint).toSorted((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
    if (!terms[0]) continue;
    const sign = terms[0].coefficient < 0 ? -1 : 1;
    const indices = terms.map(({ name }) => names.indexOf(name));
    const coefficients = terms.map(({ coefficient }) => sign * coefficient);
    const [low, high] = sign > 0 ? [constraint.low, constraint.high] : [-constraint.high, -constraint.low];
    const key = JSON.stringify([indices, coefficients]);
    const earlier = rows.get(key) ?? { low, high, isStrict: false };
    rows.set(key, {
      indices,
      coefficients,
      low: Math.max(low, earlier.low),
      high: Math.min(high, earlier.high),
      isStrict: constraint.isStrict || earlier.isStrict,
    });
  }
  return {
    names,
    constraints,
    system: { variables, rows: [...rows.values()].map((row) => withMargin(row, variables)) },
  };
}

function withMargin(row: Row & { isStrict: boolean }, variables: readonly Variable[]): Row {
  const { indices, coefficients, low, high, isStrict } = row;
  const terms = indices.map((index, at) => ({ ...variables[index]!, weight: Math.abs(coefficients[at]!) }));
  const isStepped = terms.every(({ levels }) => levels);
  if (isStepped && !isStrict) return row;
  const spans = terms.map((term) => term.weight * term.spanAt(term.low)).filter((span) => span > 0);
  const smallest = Math.min(...spans, Number.MAX_VALUE);
  const products = terms.flatMap(({ levels, weight }) =>
    Array.from(
      { length: Math.min(levels?.count ?? 0, LEVELS_SAMPLED) },
      (_, level) => weight * levels!.at(level),
    ),
  );
  const marginAt = (bound: number): number => {
    if (!Number.isFinite(bound)) return 0;
    // A sum of steps that is below a bound is below it by at least their common divisor.
    return isStepped
      ? products.reduce(commonDivisor, bound)
      : MARGIN * Math.min(Math.abs(bound) || smallest, smallest);
  };
  const [from, to] = [low + marginAt(low), high - marginAt(high)];
  return from < to
    ? { ...row, low: from, high: to }
    : { ...row, low: (low + high) / 2, high: (low + high) / 2 };
}

/** Euclid's algorithm, for decimals. */
function commonDivisor(first: number, second: number): number {
  let [a, b] = [Math.abs(first), Math.abs(second)];
  const negligible = 1e-9 * Math.min(a || b, b || a);
  while (b > negligible) [a, b] = [b, Math.abs(a - b * Math.round(a / b))];
  return a;
}

const examplesIn = memoise((found: Case): readonly Config[] => {
  const random = randomFrom('polytope');
  const tries = Array.from({ length: EXAMPLES }, () =>
    valuesNear(found, randomPoint(found.system, random), random),
  );
  return tries.filter((values) => values !== null);
});

/** Values near the start that meet the constraints and the steps, or null if none were found. */
function valuesNear(
  { names, constraints, system }: Case,
  start: ArrayLike<number>,
  random: Random,
): Config | null {
  const { variables } = system;
  let point = nearestPoint(system, start, () => true);
  if (variables.some(({ levels }) => levels)) {
    point = onSteps(system, point, variables.length + MOVES_TO_STEPS, random);
    point = nearestPoint(system, point, (index) => !variables[index]!.levels);
  }
  for (const spelling of spellingsOf(system, point)) {
    const values = Object.fromEntries(
      names.map((name, at) => [name, variables[at]!.written(spelling[at]! + 0)]),
    );
    if (constraints.every((one) => holds(one, values))) return values;
  }
  return null;
}
