import type { Expression, PrivateIdentifier, SpreadElement } from 'acorn';
import { own } from '../../base/json';
import { expressionOf, nameReadBy } from '../constraints';
import { domainOf } from '../parameters/table';
import type { Config, Parameters } from '../schema';
import { variableOf } from './variables';

export interface Term {
  readonly name: string;
  readonly coefficient: number;
  /** Whether it counts as 0 while its parameter is inactive, as in `x ?? 0`. */
  readonly isOptional: boolean;
}

/** The sum of the terms lies from `low` to `high`. The two are the same in an equality, and one may be infinite. */
export interface LinearConstraint {
  readonly terms: readonly Term[];
  readonly low: number;
  readonly high: number;
  /** Whether the bounds themselves are ruled out. */
  readonly isStrict: boolean;
  /** The sum may miss a bound by this share of its size, and still count as on it. */
  readonly tolerance: number;
}

/** A constraint's parts between `&&`: the linear ones, and the others as one expression. */
export interface ConstraintParts {
  readonly linear: readonly LinearConstraint[];
  readonly rest: string | null;
}

type Operand = Expression | PrivateIdentifier | SpreadElement;

interface Sum {
  readonly terms: readonly Term[];
  readonly constant: number;
}

/** Which of the bounds an operator sets on its left side minus its right side. */
const OPERATORS: Readonly<Record<string, { low?: true; high?: true; isStrict?: true }>> = {
  '<': { high: true, isStrict: true },
  '<=': { high: true },
  '>': { low: true, isStrict: true },
  '>=': { low: true },
  '==': { low: true, high: true },
  '===': { low: true, high: true },
};

/** Continuous numbers can seldom be written so that they meet an equality to the last digit. */
const CONTINUOUS_EQUALITY_TOLERANCE = 1e-9;

/** The constraint as a linear one, or null if it is anything else. */
export function linearConstraintOf(text: string, parameters: Parameters): LinearConstraint | null {
  const { linear, rest } = partsOf(text, parameters);
  return rest === null && linear.length === 1 ? linear[0]! : null;
}

/** Throws a SyntaxError if the text is not a constraint. */
export function partsOf(text: string, parameters: Parameters): ConstraintParts {
  const parts = conjuncts(expressionOf(text)).map((node) => ({
    node,
    linear: comparisonOf(node, parameters),
  }));
  const others = parts.flatMap(({ node, linear }) => (linear ? [] : `(${text.slice(node.start, node.end)})`));
  return { linear: parts.flatMap(({ linear }) => linear ?? []), rest: others.join(' && ') || null };
}

/** The sum of the terms in a config, and the sum of their sizes. */
export function totalOf({ terms }: LinearConstraint, config: Config): { sum: number; size: number } {
  let [sum, size] = [0, 0];
  for (const { name, coefficient, isOptional } of terms) {
    const product = coefficient * Number(own(config, name) ?? (isOptional ? 0 : NaN));
    sum += product;
    size += Math.abs(product);
  }
  return { sum, size };
}

/** Compares as decimals do, so 0.1 + 0.2 is at most 0.3, and is not above it. */
export function holds(constraint: LinearConstraint, config: Config): boolean {
  const { sum, size } = totalOf(constraint, config);
  const slack = (constraint.isStrict ? -size : size) * constraint.tolerance;
  const [low, high] = [constraint.low - slack, constraint.high + slack];
  return constraint.isStrict ? low < sum && sum < high : low <= sum && sum <= high;
}

function conjuncts(node: Expression): Expression[] {
  const isAnd = node.type === 'LogicalExpression' && node.operator === '&&';
  return isAnd ? [...conjuncts(node.left), ...conjuncts(node.right)] : [node];
}

function comparisonOf(node: Expression, parameters: Parameters): LinearConstraint | null {
  if (node.type !== 'BinaryExpression') return null;
  const sets = own(OPERATORS, node.operator);
  const inner = sets?.high && !sets.low ? argumentOfAbs(node.left) : undefined;
  const [left, right] = [sumOf(inner ?? node.left, parameters), sumOf(node.right, parameters)];
  if (!sets || !left || !right || (inner && right.terms.length > 0)) return null;
  // In JavaScript a bool only becomes a number in arithmetic, so `fast === 1` never holds.
  if (node.operator === '===' && [node.left, node.right].some((side) => isBool(side, parameters)))
    return null;

  const { terms, constant } = inner ? left : added(left, scaled(right, -1));
  const reach = inner ? right.constant : 0;
  const low = sets.low || inner ? 0 - constant - reach : -Infinity;
  const high = sets.high ? 0 - constant + reach : Infinity;
  const numbers = [constant, reach, ...terms.map(({ coefficient }) => coefficient)];
  if (terms.length === 0 || !numbers.every(Number.isFinite)) return null;
  const isContinuous = terms.some(({ name }) => !variableOf(parameters[name]!)?.levels);
  const rounding = (terms.length + 2) * Number.EPSILON;
  const tolerance = isContinuous && low === high ? CONTINUOUS_EQUALITY_TOLERANCE : rounding;
  return { terms, low, high, isStrict: sets.isStrict ?? false, tolerance };
}

function argumentOfAbs(node: Operand): Operand | undefined {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const names = [node.callee.object, node.callee.property].map(
    (one) => one.type === 'Identifier' && one.name,
  );
  return names.join('.') === 'Math.abs' && !node.callee.computed ? node.arguments[0] : undefined;
}

function isBool(node: Operand, parameters: Parameters): boolean {
  if (node.type === 'LogicalExpression') return isBool(node.left, parameters);
  const parameter = own(parameters, nameReadBy(node) ?? '');
  return parameter !== undefined && typeof domainOf(parameter).choices?.listed[0] === 'boolean';
}

function sumOf(node: Operand, parameters: Parameters): Sum | null {
  const name = nameReadBy(node);
  if (name !== null) {
    const parameter = own(parameters, name);
    if (!parameter || !variableOf(parameter)) return null;
    return { terms: [{ name, coefficient: 1, isOptional: false }], constant: 0 };
  }
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'number' ? { terms: [], constant: node.value } : null;
    case 'UnaryExpression': {
      const sign = own({ '+': 1, '-': -1 }, node.operator);
      const sum = sumOf(node.argument, parameters);
      return sum && sign ? scaled(sum, sign) : null;
    }
    case 'LogicalExpression': {
      const isZero = node.right.type === 'Literal' && node.right.value === 0;
      const isDefault = node.operator !== '&&' && isZero && nameReadBy(node.left) !== null;
      const sum = isDefault ? sumOf(node.left, parameters) : null;
      return sum && { ...sum, terms: sum.terms.map((term) => ({ ...term, isOptional: true })) };
    }
    case 'BinaryExpression': {
      const [left, right] = [sumOf(node.left, parameters), sumOf(node.right, parameters)];
      return left && right && combined(left, node.operator, right);
    }
    default:
      return null;
  }
}

function combined(left: Sum, operator: string, right: Sum): Sum | null {
  if (operator === '+') return added(left, right);
  if (operator === '-') return added(left, scaled(right, -1));
  if (operator === '*' && left.terms.length === 0) return scaled(right, left.constant);
  if (operator === '*' && right.terms.length === 0) return scaled(left, right.constant);
  return operator === '/' && right.terms.length === 0 ? scaled(left, 1 / right.constant) : null;
}

function scaled({ terms, constant }: Sum, factor: number): Sum {
  return {
    terms: terms.map((term) => ({ ...term, coefficient: term.coefficient * factor })),
    constant: constant * factor,
  };
}

function added(left: Sum, right: Sum): Sum {
  const terms = new Map(left.terms.map((term) => [term.name, term]));
  for (const { name, coefficient, isOptional } of right.terms) {
    const earlier = terms.get(name);
    terms.set(name, {
      name,
      coefficient: coefficient + (earlier?.coefficient ?? 0),
      isOptional: isOptional && (earlier?.isOptional ?? true),
    });
  }
  return { terms: [...terms.values()], constant: left.constant + right.constant };
}
