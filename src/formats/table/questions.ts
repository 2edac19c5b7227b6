import { quote } from '../../base/wording';

/** The user's answers to what a table leaves in doubt. Columns are named as in the table. */
export interface Answers {
  /** How a column is read: `text`, `number`, or the unit of its numbers. */
  readonly readAs?: Readonly<Record<string, string>>;
  /** The values that mark a failure in a column. */
  readonly failedIf?: Readonly<Record<string, readonly string[]>>;
  /** What becomes of last rows that are named like a summary. */
  readonly summaryRows?: 'skip' | 'keep';
}

interface Asked {
  /** What is in doubt, ending with the question itself. */
  readonly text: string;
  readonly choices: readonly (readonly [answer: string, label: string])[];
}

/** Something that a table leaves in doubt. `assumed` holds until it is answered, and without it the table is refused. */
export type Question = Asked &
  (
    | { readonly option: 'readAs'; readonly column: string; readonly assumed?: string }
    | { readonly option: 'failedIf'; readonly column: string; readonly assumed: readonly string[] }
    | { readonly option: 'summaryRows'; readonly assumed: 'skip' | 'keep' }
  );

/** What a reader has to tell the user. */
export interface Remarks {
  /** What was skipped or assumed, in sentences. */
  readonly notes: readonly string[];
  /** These stay once they are answered, so that an answer can be changed. */
  readonly questions?: readonly Question[];
}

export function remarksOf(...parts: readonly Remarks[]): Required<Remarks> {
  return {
    notes: parts.flatMap(({ notes }) => notes),
    questions: parts.flatMap(({ questions = [] }) => questions),
  };
}

/** A cell's text as an answer's label. */
export function labelOf(text: string): string {
  return text === '' ? 'an empty cell' : quote(text);
}
