import { distance } from 'fastest-levenshtein';
import { shorten } from '../../../../base/wording';
import { fenced } from '../../../../models/text/layout';
import {
  BLOCK_END,
  BLOCK_START,
  blocksIn,
  faultInVersion,
  isMarker,
  linesOf,
  withLineEndsOf,
} from '../../../../problem/code/blocks';
import type { Version } from '../../../../problem/code/files';

/** A change to one file. Without `search`, it is a block written anew. `heading` is the line before it in the reply. */
export interface Edit {
  readonly heading: string;
  readonly search: readonly string[] | null;
  readonly replace: readonly string[];
}

/** A larger block must be changed by edits, since a model that writes it out again tends to leave parts out. */
export const LARGEST_REWRITE = 200;
const QUOTED_LENGTH = 600;

export class EditRefused extends Error {}

/** A place where an edit's lines were found, and all the lines of the file once it is made there. */
interface Match {
  readonly version: Version;
  readonly line: number;
  readonly edited: () => readonly string[];
}

/** The files after all of the edits, each made on the result of the one before. Throws an `EditRefused`. */
export function applyEdits(given: readonly Version[], edits: readonly Edit[]): readonly Version[] {
  let named = '';
  return edits.reduce((versions, edit, index) => {
    const subject = edits.length > 1 ? `Edit ${index + 1} of ${edits.length}` : 'The edit';
    const files = filesNamedIn(edit.heading, versions);
    // An edit that names no file is for the last that was named, unless it has no match there.
    if (files.length < versions.length) named = edit.heading;
    const likely = filesNamedIn(named, files).filter(
      (one) => wholeLines(one, edit.search ?? [], [], withoutSpace).length > 0,
    );
    const { version, edited } = edit.search
      ? onlyMatch(subject, likely.length > 0 && named ? likely : files, edit.search, edit.replace)
      : rewrite(files, edit.replace);
    const text = joined(version.text, edited());
    const fault = faultInVersion(version.text, text);
    if (fault) throw new EditRefused(`${subject}, in ${version.file}, ${fault}.`);
    return versions.map((other) => (other === version ? { ...version, text } : other));
  }, given);
}

/** In a file with both kinds of line end, each line that stays keeps its own. */
function joined(original: string, lines: readonly string[]): string {
  const text = withLineEndsOf(original, lines.join('\n'));
  if (!original.includes('\r\n') || text.includes('\r\n')) return text;
  const ended = new Set(original.split('\n'));
  const last = lines.length - 1;
  return lines.map((line, at) => (at < last && ended.has(`${line}\r`) ? `${line}\r` : line)).join('\n');
}

/** The files that the heading names, or all of them if it names none. */
function filesNamedIn(heading: string, versions: readonly Version[]): readonly Version[] {
  const words = heading.split(/[\s`*"'():,=]+/).map((word) => word.replace(/^\.\/|\.$/g, ''));
  const named = versions.filter(({ file }) => words.includes(file.replace(/^\.\//, '')));
  return named.length > 0 ? named : versions;
}

/** Lines are compared as they are, then without the space at their ends, and last without any space or blank line. */
const READINGS: readonly ((line: string) => string | null)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  withoutSpace,
];

function withoutSpace(line: string): string | null {
  return line.replace(/\s+/g, '') || null;
}

function onlyMatch(
  subject: string,
  versions: readonly Version[],
  search: readonly string[],
  replace: readonly string[],
): Match {
  if (search.join('').trim() === '') {
    const [version, second] = versions;
    if (version && !second && version.text.trim() === '') return { version, line: 1, edited: () => replace };
    throw new EditRefused(
      `${subject} has no lines under SEARCH. To insert lines, search for a line next to them.`,
    );
  }
  const finders = [
    ...READINGS.map((read) => (version: Version) => wholeLines(version, search, replace, read)),
    (version: Version) => insideLines(version, search.join('\n'), replace.join('\n')),
  ];
  for (const find of finders) {
    const matches = versions.flatMap(find);
    const [match, second] = matches;
    if (match && !second) return match;
    if (!match) continue;
    const places = matches.slice(0, 5).map(({ version, line }) => `line ${line} of ${version.file}`);
    throw new EditRefused(
      `${subject} matches ${matches.length} places: ${places.join(', ')}. Add lines around it under SEARCH, so that it matches only one. It searched for:\n${quoted(search)}`,
    );
  }
  throw new EditRefused(
    `${subject} does not match any lines of ${versions.map(({ file }) => file).join(' or ')}. It searched for:\n${quoted(search)}${nearestTo(search, versions)}`,
  );
}

function wholeLines(
  version: Version,
  search: readonly string[],
  replace: readonly string[],
  read: (line: string) => string | null,
): Match[] {
  const lines = linesOf(version.text);
  const wanted = search.flatMap((line) => read(line) ?? []);
  const kept = lines.flatMap((line, index) => {
    const text = read(line);
    return text === null ? [] : { text, index };
  });
  return kept.flatMap(({ index: from }, at) => {
    if (!wanted.every((text, offset) => kept[at + offset]?.text === text)) return [];
    const to = (kept[at + wanted.length - 1]?.index ?? from) + 1;
    const edited = (): string[] => [
      ...lines.slice(0, from),
      ...fitted(replace, search, lines.slice(from, to)),
      ...lines.slice(to),
    ];
    return { version, line: from + 1, edited };
  });
}

/** Models often quote only a part of a line. Such a part must not begin or end inside a word or a number. */
function insideLines(version: Version, search: string, replace: string): Match[] {
  const text = linesOf(version.text).join('\n');
  const splitsWord = (at: number): boolean => /^(?:\w\w|\d\.|\.\d)$/.test(text.slice(at - 1, at + 1));
  const matches: Match[] = [];
  let [line, counted] = [1, 0];
  for (let at = text.indexOf(search); at >= 0; at = text.indexOf(search, at + 1)) {
    const [from, to] = [at, at + search.length];
    if (splitsWord(from) || splitsWord(to)) continue;
    for (; counted < from; counted++) line += Number(text[counted] === '\n');
    matches.push({ version, line, edited: () => linesOf(text.slice(0, from) + replace + text.slice(to)) });
  }
  return matches;
}

const indentOf = (line: string): string => /^\s*/.exec(line)?.[0] ?? '';
const isFilled = (line: string): boolean => line.trim() !== '';

/**
 * The new lines in the file's own spacing, where the search had another. A line that is only repeated stays as the
 * file has it, and any other is indented as the file indents the searched lines.
 */
function fitted(replace: readonly string[], search: readonly string[], found: readonly string[]): string[] {
  const actual = found.filter(isFilled);
  const pairs = search.filter(isFilled).map((line, index) => [line, actual[index] ?? line] as const);
  const repeated = new Map(pairs);
  const indents = pairs
    .map(([given, real]) => [indentOf(given), indentOf(real)] as const)
    .sort(([a], [b]) => b.length - a.length);
  return replace.map((line) => {
    if (!isFilled(line)) return line;
    const [given = '', real = ''] = indents.find(([indent]) => line.startsWith(indent)) ?? [];
    return repeated.get(line) ?? real + line.slice(given.length);
  });
}

/** The lines of the files that are most like the searched ones, so that the model can copy them. */
function nearestTo(search: readonly string[], versions: readonly Version[]): string {
  const bare = (line: string): string => line.trim().slice(0, 200);
  const wanted = search.slice(0, 8).map(bare);
  let best = { cost: 0.6 * wanted.join('').length, text: '' };
  for (const { file, text } of versions) {
    const lines = linesOf(text);
    const trimmed = lines.map(bare);
    for (const at of lines.keys()) {
      const cost = wanted.reduce((sum, line, offset) => sum + distance(line, trimmed[at + offset] ?? ''), 0);
      if (cost >= best.cost) continue;
      const nearest = quoted(lines.slice(at, at + search.length));
      best = { cost, text: `\nThe nearest lines, from line ${at + 1} of ${file}, are:\n${nearest}` };
    }
  }
  return best.text;
}

function quoted(lines: readonly string[]): string {
  return fenced(shorten(lines.join('\n'), QUOTED_LENGTH));
}

/** Puts new lines in the place of a file's only block. Lines with markers among them give each of its blocks. */
function rewrite(versions: readonly Version[], replace: readonly string[]): Match {
  const [version, second] = versions;
  if (!version || second)
    throw new EditRefused(
      'The reply has code, but no edit. Name the file in the line before a block that you rewrite.',
    );
  const lines = linesOf(version.text);
  const blocks = blocksIn(lines);
  const given = blocksIn(replace);
  if (given.length !== blocks.length)
    throw new EditRefused(
      `The reply has code, but no edit. ${version.file} has ${blocks.length} blocks, so use SEARCH and REPLACE, or give every block between its ${BLOCK_START} and ${BLOCK_END} lines.`,
    );
  if (blocks.some(({ from, to }) => to - from > LARGEST_REWRITE))
    throw new EditRefused(
      `The reply has code, but no edit. Only a block of up to ${LARGEST_REWRITE} lines may be rewritten, so use SEARCH and REPLACE.`,
    );
  const known = new Set(lines.map((line) => line.trim()));
  const stray = replace.find(
    (line, at) =>
      !isMarker(line) && !given.some(({ from, to }) => at >= from && at < to) && !known.has(line.trim()),
  );
  if (stray?.trim())
    throw new EditRefused(
      `The rewrite of ${version.file} changes a protected line. Only the lines between ${BLOCK_START} and ${BLOCK_END} may change, and this one is outside them:\n${quoted([stray])}`,
    );
  const ending = !isMarker(version.text) && lines.at(-1) === '' ? [''] : [];
  const edited = blocks.reduceRight<readonly string[]>(
    (result, { from, to }, index) => [
      ...result.slice(0, from),
      ...replace.slice(given[index]?.from, given[index]?.to),
      ...result.slice(to),
    ],
    lines,
  );
  return { version, line: 1, edited: () => [...edited, ...ending] };
}
