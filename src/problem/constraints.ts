import { parse, type Expression, type Node } from 'acorn';
import { ancestor, full } from 'acorn-walk';

export interface ConstraintNames {
  /** The names that the expression takes from outside itself. */
  readonly reads: readonly string[];
  /** Those that it expects to be missing at times: `x ?? 0`, `x || 0`, `x ? … : …`, `typeof x`, `x === undefined`. */
  readonly guards: readonly string[];
}

/** What a constraint may use besides parameters. `config` reaches those whose names are not identifiers. */
export const CONSTRAINT_GLOBALS: readonly string[] = (
  'config Math Number String Boolean Array Object JSON Set Map RegExp ' +
  'undefined NaN Infinity isFinite isNaN parseInt parseFloat'
).split(' ');

/** Reads a constraint without running it. Throws a SyntaxError if it is not one expression that only looks. */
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
      const { object, property, computed } = node;
      if (object.type !== 'Identifier' || object.name !== 'config') return;
      if (property.type === 'Literal') note(String(property.value), node, ancestors.at(-2));
      else if (property.type === 'Identifier' && !computed) note(property.name, node, ancestors.at(-2));
    },
  });
  return { reads: [...reads], guards: [...guards] };
}

function expressionOf(constraint: string): Expression {
  const [statement, ...rest] = parse(constraint, { ecmaVersion: 2023 }).body;
  if (statement?.type !== 'ExpressionStatement' || rest.length > 0 || constraint[statement.end - 1] === ';') {
    throw new SyntaxError('it must be one expression, without a semicolon');
  }
  if (statement.expression.type === 'AssignmentExpression') {
    throw new SyntaxError('"=" assigns a value, and "===" compares');
  }
  return statement.expression;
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
