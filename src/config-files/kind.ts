import type { Json } from '../base/json';
import type { UnitScale } from './units';

export type KeyPath = readonly (string | number)[];

/** Where a value stands in a file's text, with its quotes. A list has a place, and so has each of its items. */
export interface Place {
  readonly path: KeyPath;
  readonly start: number;
  readonly end: number;
  /** What must go before a new value here, unless that begins as the old one does. */
  readonly gap?: string;
}

/** A single value as its file's reader gets it, and the quotation mark that it has in the file, if any. */
export interface Unquoted {
  readonly text: string;
  readonly quote: string;
}

/** A config's text, as it is shown to each kind in turn. */
export interface Glance {
  /** The lines that are neither blank nor comments. */
  readonly body: string;
  readonly firstLine: string;
  readonly hasSections: boolean;
  readonly text: string;
}

/** An entry of the table of config files: how one kind of file is read and written. */
export interface ConfigKind {
  readonly label: string;
  /** The name for a file of this kind that was pasted. */
  readonly fileName: string;
  /** Matches the names of the files that are of this kind, whatever they hold. */
  readonly fileNames?: RegExp;
  /** Whether a text is of this kind, given that it is of no earlier kind in the table. */
  recognises(glance: Glance): boolean;
  /** Every value's place, in the order of the text. Throws if it is broken, and a RangeError on absurd nesting. */
  places(text: string): Place[];
  /** Null for what is no single value, such as a list or an expression. */
  unquote(written: string): Unquoted | null;
  /** A text as the file must spell it, in the old value's quotes where they can hold it. Throws if nothing can. */
  quote(text: string, old: Unquoted, written?: string): string;
  /** The words for true and false where the old value gives none. */
  readonly switches: readonly [string, string];
  /** For a file whose values have types: null, a list or a mapping in the old one's layout. */
  structure?(value: Json, old: string, indent: string): string;
  /** Mends a number's spelling where the file's reader would not take it for one. */
  number?(spelling: string): string;
  /** The units that the file's reader knows. It takes only whole numbers of them. */
  readonly units?: readonly UnitScale[];
  /** What stands between the items of a list where the old value does not tell. A comma by default. */
  readonly separator?: string;
  /** The text is a command line, which is run and not written to a file. */
  readonly isCommand?: boolean;
}

/** The place of the group `value` in a match of a pattern that has the flag `d`. */
export function placeOf(match: RegExpExecArray, path: KeyPath): Place {
  const [start = 0, end = 0] = match.indices?.groups?.value ?? [];
  return { path, start, end };
}
