import * as jsonc from 'jsonc-parser';
import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { isRecord } from '../../base/json';
import { lineFinder, withoutFence, withPlainLines } from '../../base/text';
import { asNumber } from '../../numeric/as-number';
import type { Parameter } from '../../problem/parameters/table';
import { readDocument } from './document';

type Scalar = string | number | boolean;

/** One value of the user's config, and where it stands in the text, without any quotes around it. */
export interface ConfigEntry {
  readonly name: string;
  readonly value: Scalar;
  readonly start: number;
  readonly end: number;
  /** The key or the section that it stands under. */
  readonly parent?: string;
}

export interface ConfigFile {
  readonly text: string;
  readonly format: 'json' | 'yaml' | 'ini' | 'flags';
  readonly entries: readonly ConfigEntry[];
}

type RawEntry = Omit<ConfigEntry, 'name'> & { readonly path: readonly (string | number)[] };

const ADVICE = 'Paste JSON, YAML, TOML, INI, a .env file or a command line.';

/** Reads JSON, YAML, TOML, INI, a `.env` file or a command line. Throws an error that says why it can't. */
export function readConfigFile(given: string): ConfigFile {
  const text = withoutFence(withPlainLines(given));
  const format = formatOf(text);
  const found = { json: inJson, yaml: inYaml, ini: inIni, flags: inFlags }[format](text);
  if (found.length === 0) throw new Error(`No setting was found. ${ADVICE}`);
  const taken = new Set<string>();
  const leaves = found.map(({ path }) => path.at(-1));
  const entries = found.map(({ path, value, start, end }) => {
    const leaf = path.at(-1);
    const alone = typeof leaf === 'string' && leaves.indexOf(leaf) === leaves.lastIndexOf(leaf);
    let name = (alone ? leaf : path.join('_')).replace(/[^\p{L}\d_]+/gu, '_').replace(/^(?=\d|$)/, '_');
    while (taken.has(name)) name += '_';
    taken.add(name);
    const quoted = /["']/.test(text.charAt(start));
    const parent = path.slice(0, -1).findLast((key) => typeof key === 'string');
    return { name, value, parent, start: quoted ? start + 1 : start, end: quoted ? end - 1 : end };
  });
  return { text, format, entries };
}

function formatOf(text: string): ConfigFile['format'] {
  const lines = text.split('\n').filter((line) => line.trim() !== '' && !/^\s*(?:#|;|\/\/)/.test(line));
  if (/^\s*(?:\{|\/\*)/.test(lines[0] ?? '')) return 'json';
  if (/^\s*(?:\[|(?:export )?[\w."-]+\s*=)/.test(lines[0] ?? '')) return 'ini';
  return !/^\s*(?:---|[\w"' .-]+:(?:\s|$))/.test(lines[0] ?? '') && /(?:^|\s)--?[a-z]/i.test(text)
    ? 'flags'
    : 'yaml';
}

function refuseUnreadable(text: string): void {
  const { value, faults } = readDocument(text);
  const [fault] = faults;
  if (fault) throw new Error(`Line ${lineFinder(text)(fault.offset)}: ${fault.message}`);
  if (!isRecord(value)) throw new Error(`It has no names with values. ${ADVICE}`);
}

function inJson(text: string): RawEntry[] {
  refuseUnreadable(text);
  const found: RawEntry[] = [];
  const visitor: jsonc.JSONVisitor = {
    onLiteralValue(value: Scalar | null, start, length, _line, _column, pathOf) {
      if (value !== null) found.push({ path: pathOf(), value, start, end: start + length });
    },
  };
  jsonc.visit(text, visitor, { allowTrailingComma: true });
  return found;
}

function inYaml(text: string): RawEntry[] {
  refuseUnreadable(text);
  const walk = (node: unknown, path: RawEntry['path']): RawEntry[] => {
    if (isMap(node)) return node.items.flatMap(({ key, value }) => walk(value, [...path, String(key)]));
    if (isSeq(node)) return node.items.flatMap((item, index) => walk(item, [...path, index]));
    if (!isScalar(node) || !node.range || node.value === null || node.type?.startsWith('BLOCK')) return [];
    return [{ path, value: node.value as Scalar, start: node.range[0], end: node.range[1] }];
  };
  return walk(parseDocument(text, { logLevel: 'silent' }).contents, []);
}

/** The lines of the form `name = value`, under any `[section]`. Lists and texts of several lines are passed over. */
function inIni(text: string): RawEntry[] {
  const lines =
    /^[ \t]*(?:\[+([^\]\n]+)\]+|(?:export )?([\w."-]+)[ \t]*[=:][ \t]*("""[^]*?"""|'''[^]*?'''|"[^"\n]*"|'[^'\n]*'|(?:[^\s#;]|[#;](?<=\S.)|[ \t]+(?=[^\s#;]))+))/dgm;
  let section: string[] = [];
  return [...text.matchAll(lines)].flatMap((match) => {
    const [, heading, key = '', written = ''] = match;
    if (heading !== undefined) section = [heading.trim()];
    if (heading !== undefined || /^(?:[[{]|"""|''')/.test(written)) return [];
    const [start = 0, end = 0] = match.indices?.[3] ?? [];
    return { path: [...section, key.replaceAll('"', '')], value: valueOf(written), start, end };
  });
}

function inFlags(text: string): RawEntry[] {
  const flags = /(?<!\S)--?([a-z][\w.-]*)(?:=|[ \t]+(?!-[-a-z]|\\))("[^"]*"|'[^']*'|\S+)/dgi;
  return [...text.matchAll(flags)].map((match) => {
    const [start = 0, end = 0] = match.indices?.[2] ?? [];
    return { path: [match[1] ?? ''], value: valueOf(match[2] ?? ''), start, end };
  });
}

function valueOf(written: string): Scalar {
  if (/^(["']).*\1$/.test(written)) return written.slice(1, -1);
  if (/^(?:true|false)$/.test(written)) return written === 'true';
  return (/^0\d/.test(written) ? undefined : asNumber(written.replace(/(?<=\d)_(?=\d)/g, ''))) ?? written;
}

/** Whether an entry looks like something to tune, and not like an address or a path. */
export function looksTunable({ name, value }: ConfigEntry): boolean {
  return (
    (typeof value !== 'string' || ON_OFF_PAIRS.flat().includes(value)) &&
    !/(?:^|_)(?:port|version|seed|id|debug|verbose)$/i.test(name)
  );
}

const ON_OFF_PAIRS = [
  ['on', 'off'],
  ['yes', 'no'],
  ['True', 'False'],
  ['TRUE', 'FALSE'],
];

/** A first range around the value, for the user to correct. */
export function parameterAround({ value, start, end }: ConfigEntry, text: string): Parameter {
  if (typeof value === 'boolean') return { type: 'bool' };
  if (typeof value === 'string')
    return { type: 'categorical', choices: ON_OFF_PAIRS.find((pair) => pair.includes(value)) ?? [value] };
  const whole = Number.isSafeInteger(value * 4) && /^[-+]?[\d_]+$/.test(text.slice(start, end));
  if (value === 0 && whole) return { type: 'int', low: 0, high: 8 };
  if (value <= 0) return { type: whole ? 'int' : 'float', low: 2 * value + 0, high: Math.max(1, -value) };
  if (whole)
    return { type: 'int', low: Math.ceil(value / 4), high: value * 4, ...(value >= 8 && { log: true }) };
  if (value >= 0.05 && value <= 1) return { type: 'float', low: 0, high: 1 };
  const times = (factor: number): number => Number((value * factor).toPrecision(6));
  return { type: 'float', low: times(value < 1 ? 0.1 : 0.25), high: times(value < 1 ? 10 : 4), log: true };
}
