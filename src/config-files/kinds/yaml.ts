import { isMap, isNode, isScalar, isSeq, parseAllDocuments, parseDocument } from 'yaml';
import { isJsonList, type Json } from '../../base/json';
import { lineFinder } from '../../base/text';
import type { ConfigKind, KeyPath, Place } from '../kind';
import { literalOf } from '../literal';
import { withPointBeforeExponent } from '../numbers';
import { doubleQuoted, isPrintable } from '../quotes';

/** Words, paths and amounts with a unit. They need no quotes in a block or between brackets. */
const PLAIN = /^(?:[\p{L}/](?:[\p{L}\d_./@+-]|[ :](?=[\p{L}\d/]))*|\d+(?:\.\d+)? ?(?![box]\w)[a-z%]+)$/iu;
/** What YAML 1.1 or YAML 1.2 reads as something other than a text. */
const NO_TEXT = /^(?:[yn]|yes|no|on|off|true|false|null|e[-+]?\d+)$/i;

/** What is written means the same in YAML 1.1, which PyYAML reads, and in YAML 1.2. */
export const yaml: ConfigKind = {
  label: 'YAML',
  fileName: 'config.yaml',
  fileNames: /\.ya?ml$/,
  recognises: ({ firstLine }) => /^(?:---|%YAML|- |\{|[\p{L}\d_"' ./-]+:(?:\s|$))/u.test(firstLine),
  places(text) {
    const documents = parseAllDocuments(text, { prettyErrors: false, uniqueKeys: false, logLevel: 'silent' });
    const [error] = documents.flatMap(({ errors }) => errors);
    if (error?.code === 'RESOURCE_EXHAUSTION') throw new RangeError(error.message);
    if (error) throw new Error(`Line ${lineFinder(text)(error.pos[0])}: Invalid YAML: ${error.message}.`);
    const roots = documents.map(({ contents }) => contents).filter((root) => isMap(root) || isSeq(root));
    return roots.flatMap((root, index) => placesUnder(root, roots.length > 1 ? [index] : [], text));
  },
  unquote(written) {
    if (/^["']/.test(written)) {
      const { contents } = parseDocument(written, { logLevel: 'silent' });
      return isScalar(contents) ? { text: String(contents.value), quote: written.charAt(0) } : null;
    }
    const isOther = /^(?:[[{|>*]|-\s|(?:~|null|Null|NULL|)$)|:(?:\s|$)/.test(written);
    return isOther ? null : { text: written.replace(/\s*\n\s*/g, ' '), quote: '' };
  },
  quote(text, { quote }) {
    if (quote === '' && PLAIN.test(text) && !NO_TEXT.test(text)) return text;
    return quote === "'" && isPrintable(text) ? `'${text.replaceAll("'", "''")}'` : doubleQuoted(text);
  },
  switches: ['true', 'false'],
  number: (digits) => withPointBeforeExponent(digits.replaceAll('_', '')),
  structure(value, old, indent) {
    const none = /^(?:~|Null|NULL)$/.test(old) ? old : 'null';
    const inline = (item: Json): string => literalOf(item, old, { kind: yaml, none, colon: ': ' });
    if (!/^-\s/.test(old) || !isJsonList(value) || value.length === 0) return inline(value);
    return value.map((item) => `- ${inline(item)}`).join(`\n${indent}`);
  },
};

function placesUnder(node: unknown, path: KeyPath, text: string): Place[] {
  if (isSeq(node)) return node.items.flatMap((item, index) => placesOf(item, [...path, index], text));
  if (!isMap(node)) return [];
  return node.items.flatMap(({ key, value }) => {
    const places = placesOf(value, [...path, String(key)], text);
    const [own, ...inner] = places;
    const colon = isNode(key) && key.range ? text.indexOf(':', key.range[1]) + 1 : 0;
    if (!own || colon === 0) return places;
    if (own.start === own.end) return [{ ...own, start: colon, end: colon, gap: ' ' }];
    // Only a list's dashes may stand as far left as their key, so any other value is moved in.
    return isSeq(value) && !value.flow ? [{ ...own, gap: '  ' }, ...inner] : places;
  });
}

function placesOf(node: unknown, path: KeyPath, text: string): Place[] {
  if (!isNode(node) || !node.range) return [];
  const [start, end] = node.range;
  const inner = placesUnder(node, path, text);
  // A block's range takes in the comment after its last value.
  const isBlock = (isSeq(node) || isMap(node)) && !node.flow && inner.length > 0;
  const last = isBlock ? inner.reduce((most, place) => Math.max(most, place.end), start) : end;
  return [{ path, start, end: start + text.slice(start, last).trimEnd().length }, ...inner];
}
