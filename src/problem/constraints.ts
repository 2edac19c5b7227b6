import { parse, type AnyNode, type Expression, type Node, type PrivateIdentifier } from 'acorn';
import { ancestor, full } from 'acorn-walk';
import { ignoringErrors } from '../base/errors';

export interface ConstraintNames {
  /** The names that the expression takes from outside itself. */
  readonly reads: readonly string[];
  /** The names that it allows to be missing, as in `x ?? 0`, `x ? a : b`, `typeof x` or `x === undefined`. */
  readonly guards: readonly string[];
}

/** What a constraint may use besides parameters. `config` reaches those whose names are not identifiers. */
export const CONSTRAINT_GLOBALS: readonly string[] = (
  'config Math Number String Boolean Array Object JSON Set Map RegExp ' +
  'undefined NaN Infinity isFinite isNaN parseInt parseFloat'
).split(' ');

/** The parameters without which a constraint does not apply. */
export function neededBy({ reads, guards }: ConstraintNames, parameters: object): string[] {
  return reads.filter((name) => Object.hasOwn(parameters, name) && !guards.includes(name));
}

/** Parses a constraint without running it. Throws a SyntaxError unless it is one expression that assigns nothing. */
export function namesIn(constraint: string): ConstraintNames {
  const expression = expressionOf(constraint);
  const local = new Set<string>();
  full(expression, (node, _, visitedAs) => {
    if (node.type === 'Identifier' && visitedAs === 'VariablePattern') local.add(node.name);
  });
  const reads = new Set<string>();
  const guards = new Set<string>();
  const note = (name: string, node: Node, parent: Node | undefined): void => {
    reads.add(name);
    if (parent && isGuard(parent as Expression, node)) guards.add(name);
  };
  ancestor(expression, {
    Identifier(node, _, ancestors) {
      if (!local.has(node.name)) note(node.name, node, ancestors.at(-2));
    },
    MemberExpression(node, _, ancestors) {
      const name = nameReadBy(node);
      if (name !== null) note(name, node, ancestors.at(-2));
    },
  });
  return { reads: [...reads], guards: [...guards] };
}

/** The name that a node reads, as in `x`, `config.x` or `config["max-batch"]`. Null for any other node. */
export function nameReadBy(node: AnyNode): string | null {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression') return null;
  const { object, property, computed } = node;
  if (object.type !== 'Identifier' || object.name !== 'config') return null;
  if (property.type === 'Literal') return String(property.value);
  return property.type === 'Identifier' && !computed ? property.name : null;
}

export function expressionOf(constraint: string): Expression {
  const [statement, ...rest] = parse(constraint, { ecmaVersion: 2023 }).body;
  if (statement?.type !== 'ExpressionStatement' || rest.length > 0 || constraint[statement.end - 1] === ';') {
    throw new SyntaxError('it must be one expression, without a semicolon');
  }
  ancestor(statement.expression, {
    AssignmentExpression(_node, _, ancestors) {
      if (ancestors.some(({ type }) => type.includes('Function'))) return;
      throw new SyntaxError('"=" assigns a value, and "===" compares');
    },
    // `a < b < c` and `a ^ 2` are valid JavaScript, but they don't mean what they do in maths.
    BinaryExpression({ operator, left, right }) {
      if (
        COMPARISONS.includes(operator) &&
        left.type === 'BinaryExpression' &&
        COMPARISONS.includes(left.operator)
      ) {
        throw new SyntaxError('comparisons do not chain: write a < b && b < c');
      }
      if (operator === '^' && startsWithNumber(right)) {
        throw new SyntaxError('"^" is not a power: write a ** 2');
      }
    },
  });
  return statement.expression;
}

const COMPARISONS: readonly string[] = ['<', '<=', '>', '>='];

/** `^` binds more loosely than arithmetic and comparisons, so in `a ^ 2 < 9` its right side is `2 < 9`. */
function startsWithNumber(node: Expression | PrivateIdentifier): boolean {
  if (node.type === 'BinaryExpression') return startsWithNumber(node.left);
  return node.type === 'Literal' && typeof node.value === 'number';
}

function isGuard(parent: Expression, node: Node): boolean {
  switch (parent.type) {
    case 'LogicalExpression':
      return parent.left === node;
    case 'ConditionalExpression':
      return parent.test === node;
    case 'UnaryExpression':
      return parent.operator === 'typeof' || parent.operator === '!';
    case 'BinaryExpression':
      return [parent.left, parent.right].some(
        (side) =>
          (side.type === 'Identifier' && side.name === 'undefined') ||
          (side.type === 'Literal' && side.value === null),
      );
    default:
      return false;
  }
}

export function isIdentifier(name: string): boolean {
  return (
    /^[\p{L}_$][\p{L}\d_$]*$/u.test(name) && ignoringErrors(() => expressionOf(name))?.type === 'Identifier'
  );
}

/** How a constraint names a parameter. */
export function referenceTo(name: string): string {
  return isIdentifier(name) ? name : `config[${JSON.stringify(name)}]`;
}
