import * as jsonc from 'jsonc-parser';
import { withoutFence } from '../../base/text';
import type { Path } from '../../problem/checking/faults';
import { repeatedKey, type ParsedDocument, type SyntaxFault } from './document-parts';
import { readYaml } from './document-yaml';

/** Reads JSON, with comments and trailing commas if need be, or YAML. Throws a RangeError on absurd nesting. */
export function readDocument(source: string): ParsedDocument {
  const text = withoutFence(source);
  if (!/^\s*(?:[[{]|\/[/*])/.test(text)) return readYaml(text);
  const json = readJson(text);
  // YAML would read most broken JSON as something else, so it gets a try only if the first key has no quotes.
  if (json.faults.length === 0 || !/^\s*\{\s*[\w']/.test(text)) return json;
  return readYaml(text);
}

const JSON_FAULTS: Readonly<Record<string, string>> = {
  InvalidSymbol: 'this is not JSON: texts and keys need straight double quotes',
  InvalidNumberFormat: 'this number is malformed',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more after the end of the JSON',
  UnexpectedEndOfString: 'a text has no closing quote on its line (write a line break as \\n)',
  InvalidEscapeCharacter: 'a backslash in a text must be doubled',
};

function readJson(text: string): ParsedDocument {
  const errors: jsonc.ParseError[] = [];
  const root = jsonc.parseTree(text, errors, { allowTrailingComma: true });
  // After the first syntax error the parser is guessing.
  const faults: SyntaxFault[] = errors.slice(0, 1).map(({ offset, error }) => {
    const code = jsonc.printParseErrorCode(error);
    const number = /^-?(?:NaN|Infinity)\b/.exec(text.slice(offset, offset + 10))?.[0];
    if (number) return { offset, message: `Invalid JSON: ${number} is not allowed: give a finite number.` };
    const cause = JSON_FAULTS[code] ?? code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
    return { offset, message: `Invalid JSON: ${cause}.` };
  });
  const valueOf = (node: jsonc.Node | undefined): unknown => {
    if (node?.type === 'array') return node.children?.map(valueOf);
    if (node?.type !== 'object') return node?.value;
    const entries = new Map<string, unknown>();
    for (const { children: [key, value] = [], offset } of node.children ?? []) {
      if (entries.has(String(key?.value))) faults.push(repeatedKey(key?.value, offset));
      entries.set(String(key?.value), valueOf(value));
    }
    return Object.fromEntries(entries);
  };
  const offsetOf = (path: Path): number =>
    (root && jsonc.findNodeAtLocation(root, [...path])?.offset) ??
    (path.length > 0 ? offsetOf(path.slice(0, -1)) : 0);
  return { value: faults.length > 0 ? undefined : valueOf(root), faults, offsetOf };
}
