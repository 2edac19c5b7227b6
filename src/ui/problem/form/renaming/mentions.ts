import { isList, isRecord, mapValues, type Raw } from '../../../../base/json';
import type { Path } from '../../../../problem/checking/faults';
import { isIdentifier, referenceTo } from '../../../../problem/constraints';
import { companionAt } from '../../companions';
import type { ProblemDraft } from '../../draft';

/** The present name of each renamed parameter, by its old one. */
export type Renames = NonNullable<ProblemDraft['renames']>;

/** A text of the problem that still uses a parameter's old name. */
export interface Mention {
  readonly path: Path;
  /** The text in words, such as "constraint 2". */
  readonly place: string;
  readonly old: string;
  readonly now: string;
  /** Counted from 1. Empty for a text of one line. */
  readonly lines: readonly number[];
  /** The text with the new name, or null where only a person can put it in. */
  readonly mended: string | null;
}

interface Passage extends Pick<Mention, 'path' | 'place'> {
  readonly text: unknown;
  readonly language: keyof typeof LANGUAGES;
  readonly isEditable?: boolean;
}

const WORD = String.raw`[\p{L}\d_$]`;
const wholeWord = (name: string): string => `(?<!${WORD}|\\b[Mm]ath\\.)${name}(?!${WORD})`;

/** Where each kind of text uses a name, and how it writes another in its place. */
const LANGUAGES = {
  code: { pattern: wholeWord, written: (name: string) => (isIdentifier(name) ? name : null) },
  // A text in quotes is a choice, unless it is the key in `config["name"]`.
  constraint: {
    pattern: (name: string) => `config\\[(["'])${name}\\1\\]|(?:config\\.|(?<![."']))${wholeWord(name)}`,
    written: referenceTo,
  },
  template: {
    pattern: (name: string) => `(?<=\\{\\{ *)${name}(?= *(?:\\}\\}|[?|]))`,
    written: (name: string) => name,
  },
};

export function withRename(renames: Renames, old: string, now: string): Renames {
  return { ...mapValues(renames, (name) => (name === old ? now : name)), [old]: now };
}

/** The renames that still stand in the problem, which may have been edited or undone since. */
export function standingRenames(raw: Raw, renames: Renames): [old: string, now: string][] {
  const isParameter = (name: string): boolean =>
    isRecord(raw.parameters) && Object.hasOwn(raw.parameters, name);
  return Object.entries(renames).filter(([old, now]) => !isParameter(old) && isParameter(now));
}

export function mentionsIn(raw: Raw, renames: Renames, companions: ProblemDraft['companions']): Mention[] {
  return standingRenames(raw, renames).flatMap(([old, now]) => mentionsOf(old, now, raw, companions));
}

export function mentionsOf(
  old: string,
  now: string,
  raw: Raw,
  companions: ProblemDraft['companions'],
): Mention[] {
  return passagesIn(raw, companions).flatMap(({ path, place, text, language, isEditable = true }) => {
    const { pattern, written } = LANGUAGES[language];
    const use = new RegExp(pattern(old.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')), 'gu');
    if (typeof text !== 'string' || text.search(use) < 0) return [];
    const all = text.split('\n');
    const lines = all.length > 1 ? all.flatMap((line, index) => (line.search(use) < 0 ? [] : index + 1)) : [];
    const name = isEditable ? written(now) : null;
    return { path, place, old, now, lines, mended: name && text.replace(use, () => name) };
  });
}

function passagesIn({ constraints, evaluator }: Raw, companions: ProblemDraft['companions']): Passage[] {
  const { source, file, command, prepare, files } = isRecord(evaluator) ? evaluator : {};
  const listed = (value: unknown): readonly unknown[] => (isList(value) ? value : []);
  const words = (key: string, value: unknown, place: string): Passage[] =>
    listed(value).map((text, index) => ({
      path: ['evaluator', key, index],
      place,
      text,
      language: 'template',
    }));
  return [
    ...listed(constraints).map((text, index): Passage => ({
      path: ['constraints', index],
      place: `constraint ${index + 1}`,
      text,
      language: 'constraint',
    })),
    {
      path: ['evaluator', 'source'],
      place: "the evaluator's code",
      text: source ?? (typeof file === 'string' && companionAt(companions, file)),
      language: 'code',
      isEditable: source !== undefined,
    },
    ...words('command', command, 'the command'),
    ...words('prepare', prepare, 'the command that builds'),
    ...Object.entries(isRecord(files) ? files : {}).map(([name, text]): Passage => ({
      path: ['evaluator', 'files', name],
      place: `the file ${name}`,
      text,
      language: 'template',
    })),
  ];
}
