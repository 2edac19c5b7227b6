import * as jsonc from 'jsonc-parser';
import { lineFinder } from '../../base/text';
import type { ConfigKind, KeyPath, Place } from '../kind';
import { literalOf } from '../literal';
import { withoutQuotes } from '../quotes';

/** JSON, which may have comments and trailing commas. */
export const json: ConfigKind = {
  label: 'JSON',
  fileName: 'config.json',
  fileNames: /\.jsonc?$/,
  recognises: ({ body }) => /^\s*(?:\/\*|(?:\[\s*)?\{\s*["}/])/.test(body),
  places(text) {
    const errors: jsonc.ParseError[] = [];
    const root = jsonc.parseTree(text, errors, { allowTrailingComma: true });
    const [fault] = errors;
    if (fault) {
      const cause = jsonc.printParseErrorCode(fault.error).replace(/\B[A-Z]/g, ' $&');
      throw new Error(`Line ${lineFinder(text)(fault.offset)}: Invalid JSON: ${cause.toLowerCase()}.`);
    }
    return root ? placesIn(root, []) : [];
  },
  unquote: (written) => (/^(?:[[{]|null$)/.test(written) ? null : withoutQuotes(written)),
  quote: (text) => JSON.stringify(text),
  switches: ['true', 'false'],
  structure: (value, old) => literalOf(value, old, { kind: json, none: 'null', colon: ': ' }),
};

function placesIn({ type, offset, length, children = [] }: jsonc.Node, path: KeyPath): Place[] {
  const inner = children.flatMap((child, index) => {
    if (type === 'array') return placesIn(child, [...path, index]);
    const [key, value] = child.children ?? [];
    return value ? placesIn(value, [...path, String(key?.value)]) : [];
  });
  return path.length === 0 ? inner : [{ path, start: offset, end: offset + length }, ...inner];
}
