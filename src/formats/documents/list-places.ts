import * as jsonc from 'jsonc-parser';
import { isScalar, isSeq, parseDocument, visit } from 'yaml';
import type { ConfigFile } from './config-file';

/** Where a setting's whole list or its null stands in a config file. Neither is among the file's entries. */
export interface ListPlace {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

export function listPlacesIn({ text, format }: ConfigFile): ListPlace[] {
  return { json: inJson, yaml: inYaml, ini: inIni, flags: () => [] }[format](text);
}

function inJson(text: string): ListPlace[] {
  const walk = (node?: jsonc.Node): ListPlace[] =>
    (node?.type === 'object' ? (node.children ?? []) : []).flatMap(({ children: [key, value] = [] }) =>
      value?.type === 'array' || value?.type === 'null'
        ? { name: String(key?.value), start: value.offset, end: value.offset + value.length }
        : walk(value),
    );
  return walk(jsonc.parseTree(text, [], { allowTrailingComma: true }));
}

function inYaml(text: string): ListPlace[] {
  const found: ListPlace[] = [];
  visit(parseDocument(text, { logLevel: 'silent' }), {
    Pair(_, { key, value }) {
      if (!isSeq(value) && !(isScalar(value) && value.value === null)) return undefined;
      const [start = 0, end = 0] = value.range ?? [];
      const { length } = text.slice(start, end).trimEnd();
      if (length > 0) found.push({ name: String(key), start, end: start + length });
      return visit.SKIP;
    },
  });
  return found;
}

function inIni(text: string): ListPlace[] {
  const lists = /^[ \t]*(?:export )?([\w.-]+)[ \t]*=[ \t]*(\[(?:"[^"\n]*"|'[^'\n]*'|[^[\]"'])*\])/dgm;
  return [...text.matchAll(lists)].map((match) => {
    const [start = 0, end = 0] = match.indices?.[2] ?? [];
    return { name: match[1] ?? '', start, end };
  });
}
