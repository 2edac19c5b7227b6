import { Document, isAlias, isCollection, isMap, isPair, isScalar, parseDocument, visit } from 'yaml';
import { ignoringErrors } from '../../base/errors';
import { isRecord } from '../../base/json';
import { withPlainLines } from '../../base/text';
import type { Path } from '../../problem/checking/faults';
import { readDocument } from './document';
import { keepSpelledChoices } from './spelled-choices';

/** Sets a value, removes it where that is undefined, or gives its key another name. */
export type Edit =
  { readonly path: Path; readonly value: unknown } | { readonly path: Path; readonly rename: string };

/** The mapping that a JSON or YAML text holds, or null if it can't be read as one. */
export function mappingIn(text: string): Readonly<Record<string, unknown>> | null {
  const read = ignoringErrors(() => readDocument(withPlainLines(text)));
  if (!read || read.faults.length > 0) return null;
  return isRecord(read.value) ? read.value : read.value === null ? {} : null;
}

/** The text as YAML, with the edits made. YAML keeps its comments and its layout. */
export function edited(text: string, edits: readonly Edit[]): string {
  const document = editable(text);
  for (const edit of edits) {
    const parent = edit.path.slice(0, -1);
    if ('rename' in edit) {
      const map = parent.length > 0 ? document.getIn(parent) : document.contents;
      const pair =
        isMap(map) &&
        map.items.find(({ key }) => String(isScalar(key) ? key.value : key) === edit.path.at(-1));
      if (pair) pair.key = document.createNode(edit.rename);
    } else if (edit.value === undefined) {
      if (document.hasIn(edit.path)) document.deleteIn(edit.path);
    } else {
      set(document, edit.path, edit.value);
    }
  }
  return written(document);
}

/** A problem as people write it, with a line for each parameter, objective and seed. */
export function problemText(problem: Readonly<Record<string, unknown>>): string {
  const said = Object.entries(problem).filter(([, value]) => value !== '' && JSON.stringify(value) !== '[]');
  return written(documentOf(Object.fromEntries(said)));
}

/** The `yaml` package writes a few texts in forms that it then misreads, so those are written as in JSON. */
function written(document: Document): string {
  visit(document, {
    // Code keeps its lines, which it can't between braces.
    Map(_, node, ancestors) {
      if (node.get('type') === 'code' && node.has('source'))
        for (const around of [node, ...ancestors]) if (isCollection(around)) around.flow = false;
    },
    Scalar(_, node, ancestors) {
      const { value } = node;
      if (typeof value !== 'string' || !value.includes('\n')) return;
      const inFlow = ancestors.some((ancestor) => isCollection(ancestor) && ancestor.flow);
      if (inFlow || /^\s/.test(value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}

function editable(text: string): Document {
  const document = parseDocument(text, { logLevel: 'silent' });
  let plain = document.errors.length === 0 && isMap(document.contents) && !document.contents.flow;
  // An edit through an alias would change every place that shares it.
  visit(document, (_, node) => {
    if (isAlias(node)) plain = false;
  });
  keepSpelledChoices(document);
  return plain ? document : documentOf(mappingIn(text) ?? {});
}

function documentOf(value: unknown): Document {
  const document = new Document(value, { aliasDuplicateObjects: false });
  styleFrom(document.contents, 0);
  return document;
}

function set(document: Document, path: Path, value: unknown): void {
  // A key with nothing after it, or with a text, may stand where the path needs a collection.
  for (let length = 1; length < path.length; length++) {
    const start = path.slice(0, length);
    if (!isCollection(document.getIn(start)))
      set(document, start, typeof path[length] === 'number' ? [] : {});
  }
  const parent = document.getIn(path.slice(0, -1));
  if (path.length === 2 && isCollection(parent) && parent.items.length === 0) parent.flow = false;
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  const old: unknown = document.getIn(path, true);
  if (isScalar(old) || isCollection(old))
    Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  styleFrom(node, path.length);
  document.setIn(path, node);
}

/** From the second level down, a collection goes on one line unless a text in it has several. */
function styleFrom(node: unknown, depth: number): void {
  if (!isCollection(node)) return;
  node.flow = depth >= 2 && !JSON.stringify(node).includes('\\n');
  for (const item of node.items) styleFrom(isPair(item) ? item.value : item, depth + 1);
}
