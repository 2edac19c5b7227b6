import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  parseAllDocuments,
  type Node,
} from 'yaml';
import { inMegabytes, LIMITS } from '../../base/limits';
import { messageOf } from '../../base/wording';
import type { Path } from '../../problem/checking/faults';
import { repeatedKey, type ParsedDocument, type SyntaxFault } from './document-parts';
import { keepSpelledChoices } from './spelled-choices';

/** Aliases are limited because the `yaml` package looks each one up by a search through all the others. */
const MOST_ALIASES = 2000;

export function readYaml(text: string): ParsedDocument {
  refuseDeepNesting(text);
  // Repeated keys are found by `faultsIn`, because the package's own check takes quadratic time.
  const all = parseAllDocuments(text, {
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
    logLevel: 'silent',
  });
  // A `---` at the end begins an empty document.
  const [document, second] = all.filter(
    ({ contents, errors }) =>
      errors.length > 0 || !isScalar(contents) || contents.source !== '' || contents.tag,
  );
  if (!document) return { value: null, faults: [], offsetOf: () => 0 };
  const offsetOf = (path: Path): number => offsetIn(document.contents, path);
  const refused = (offset: number, cause: string): ParsedDocument => ({
    value: undefined,
    faults: [invalid(offset, cause)],
    offsetOf,
  });

  const [error] = document.errors;
  const space = /^ *(?:[\w-]+:|-)?\u00a0/m.exec(text);
  if (space && error) return refused(space.index, 'this line has a no-break space in place of a space');
  if (error?.code === 'RESOURCE_EXHAUSTION') throw new RangeError(error.message);
  const tag = document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (tag && (!error || tag.pos[0] <= error.pos[0])) return refused(tag.pos[0], BARE_TAG);
  if (error) {
    const [offset] = error.pos;
    const first = /^ *- +([!["'])/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset + 1))?.[1];
    const advice = first ? `. A text that starts with ${first} needs quotes around all of it` : '';
    return refused(offset, error.message + advice);
  }
  if (second) return refused(second.range[0], 'the file must hold one document, and a second begins here');
  const faults = faultsIn(document.contents);
  if (faults.length > 0) return { value: undefined, faults, offsetOf };
  try {
    const warnings = keepSpelledChoices(document);
    return { value: document.toJS({ maxAliasCount: -1 }), faults, warnings, offsetOf };
  } catch (thrown) {
    if (thrown instanceof RangeError) throw thrown;
    return refused(0, messageOf(thrown));
  }
}

/** Unquoted, the constraint `!a && b` is the text "b" with a tag and an anchor. */
const BARE_TAG = 'a text that starts with "!" needs quotes';

function invalid(offset: number, cause: string): SyntaxFault {
  return { offset, message: `Invalid YAML: ${cause}.` };
}

/** The parser would build the whole tree, at great cost, before its stack overflowed. */
function refuseDeepNesting(text: string): void {
  let brackets = 0;
  let dashes = 0;
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') brackets++;
    else if (token === ']' || token === '}') brackets--;
    else if (token === '-' || token === '?') dashes++;
    else if (token === '\n') dashes = 0;
    if (brackets + dashes > LIMITS.nesting) throw new RangeError('The document nests too deeply.');
  }
}

/** Repeated keys, and aliases that are unknown, hold themselves, or would make the document too large. */
function faultsIn(root: unknown): SyntaxFault[] {
  const faults: SyntaxFault[] = [];
  /** What each anchor stands for, in characters. Null while it is being read. */
  const sizes = new Map<string, number | null>();
  let aliases = 0;
  let total = 0;
  const expand = (name: string): string | null => {
    const size = sizes.get(name);
    if (size === undefined) return `the alias *${name} has no anchor before it`;
    if (size === null) return `the alias *${name} is inside its own anchor`;
    if (++aliases > MOST_ALIASES) return `there are more aliases than the limit of ${MOST_ALIASES}`;
    total += size;
    if (total <= LIMITS.problemBytes) return null;
    return `with its aliases written out, it is larger than the limit of ${inMegabytes(LIMITS.problemBytes)}`;
  };
  /** Returns false to end the walk. */
  const walk = (node: unknown): boolean => {
    if (isPair(node)) return walk(node.key) && walk(node.value);
    if (!isNode(node)) return true;
    const cause = isAlias(node) ? expand(node.source) : node.tag === '!' ? BARE_TAG : null;
    if (cause) faults.push(invalid(startOf(node), cause));
    if (cause || isAlias(node)) return !cause;
    const before = total;
    if (node.anchor) sizes.set(node.anchor, null);
    total += 2 + (isScalar(node) ? (node.source?.length ?? 0) : 0);
    const keys = new Set<string>();
    for (const key of isMap(node) ? node.items.map((pair) => pair.key).filter(isScalar) : []) {
      if (keys.has(String(key.value))) faults.push(repeatedKey(key.source, startOf(key)));
      keys.add(String(key.value));
    }
    if (isCollection(node) && !node.items.every(walk)) return false;
    // If the size is known already, an inner anchor of the same name has replaced this one.
    if (node.anchor && sizes.get(node.anchor) === null) sizes.set(node.anchor, total - before);
    return true;
  };
  walk(root);
  return faults;
}

function startOf(node: Node): number {
  return node.range?.[0] ?? 0;
}

function offsetIn(root: unknown, path: Path): number {
  let node = root;
  let offset = 0;
  for (const part of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === part)
      : undefined;
    node = isSeq(node) && typeof part === 'number' ? node.items[part] : pair?.value;
    const place = pair?.key ?? node;
    if (isNode(place)) offset = startOf(place);
  }
  return offset;
}
