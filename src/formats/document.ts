import * as jsonc from 'jsonc-parser';
import { isMap, isNode, isScalar, isSeq, parseDocument, visit } from 'yaml';
import type { Path } from '../problem/faults';
import { messageOf, quote } from '../problem/wording';

export interface SyntaxFault {
  readonly offset: number;
  readonly message: string;
}

/** A JSON or YAML text that has been read, and remembers where its values stood. */
export interface Document {
  readonly value: unknown;
  readonly faults: readonly SyntaxFault[];
  /** The offset of the value at the path, or of its closest ancestor that exists. */
  offsetOf(path: Path): number;
}

/** Reads JSON, with comments and trailing commas if need be, or YAML. Throws a RangeError on absurd nesting. */
export function readDocument(text: string): Document {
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

function readJson(text: string): Document {
  const errors: jsonc.ParseError[] = [];
  const root = jsonc.parseTree(text, errors, { allowTrailingComma: true });
  // After the first syntax error the parser is guessing.
  const faults: SyntaxFault[] = errors.slice(0, 1).map(({ offset, error }) => {
    const code = jsonc.printParseErrorCode(error);
    return {
      offset,
      message: `Invalid JSON: ${JSON_FAULTS[code] ?? code.replace(/\B[A-Z]/g, ' $&').toLowerCase()}.`,
    };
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

function readYaml(text: string): Document {
  // The library's own check of keys takes quadratic time.
  const document = parseDocument(text, {
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
    logLevel: 'silent',
  });
  const faults: SyntaxFault[] = document.errors.slice(0, 1).map(({ pos, message, code }) => {
    if (code === 'RESOURCE_EXHAUSTION') throw new RangeError(message);
    const cause =
      code === 'MULTIPLE_DOCS' ? 'the file must hold one document, and a second begins here' : message;
    return { offset: pos[0], message: `Invalid YAML: ${cause}.` };
  });
  let value: unknown;
  if (faults.length === 0) {
    visit(document, {
      Map(_, map) {
        const keys = new Set<string>();
        for (const key of map.items.map((pair) => pair.key).filter(isScalar)) {
          if (keys.has(String(key.value))) faults.push(repeatedKey(key.value, key.range?.[0] ?? 0));
          keys.add(String(key.value));
        }
      },
    });
    try {
      value = document.toJS();
    } catch (error) {
      faults.push({ offset: 0, message: `Invalid YAML: ${messageOf(error)}.` });
    }
  }
  const offsetOf = (path: Path): number => {
    let node: unknown = document.contents;
    let offset = 0;
    for (const part of path) {
      const pair = isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && String(key.value) === part)
        : undefined;
      node = isSeq(node) && typeof part === 'number' ? node.items[part] : pair?.value;
      const place = pair?.key ?? node;
      if (isNode(place)) offset = place.range?.[0] ?? offset;
    }
    return offset;
  };
  return { value, faults, offsetOf };
}

function repeatedKey(key: unknown, offset: number): SyntaxFault {
  return { offset, message: `The key ${quote(key)} appears twice in one mapping.` };
}
