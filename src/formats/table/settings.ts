import { parseJson } from '../../base/parse-json';
import { quote } from '../../base/wording';
import { answerFor, textsIn, type ColumnValues } from './columns';
import { valuesOf } from './decimals';
import { CROSS, MISSING, TICK } from './notation/marks';
import { writtenIn, type WrittenNumber } from './numbers';
import type { Answers, Question } from './questions';
import { spellingDoubt } from './notation/spelling';
import { lineNumbersOf, TableError, type Table } from './table';

const TRUE = /^(?:true|yes|wahr|vrai|verdadero|vero)$/i;
const FALSE = /^(?:false|no|falsch|faux|falso)$/i;

type Texts = readonly (string | null)[];

/** Reads a parameter's column. Whether its cells are booleans, numbers or texts is decided once, for them all. */
export function parameterValuesIn(table: Table, index: number, { readAs }: Answers = {}): ColumnValues {
  const column = table.columns[index] ?? '';
  const answer = answerFor(table, index, readAs);
  if (answer !== undefined && answer !== 'text' && answer !== 'number')
    throw new TableError(`${quote(column)} can be read as text or number, but not as ${quote(answer)}.`);
  const texts = textsIn(table, index).map((text) => (text && tidy(text)) || null);
  const isTrue = (text: string): boolean => TRUE.test(text) || TICK.test(text);
  if (!answer && texts.every((text) => !text || isTrue(text) || FALSE.test(text) || CROSS.test(text)))
    return { values: texts.map((text) => (text ? isTrue(text) : null)), notes: [] };

  const written = texts.map((text) => (text ? writtenIn(text) : null)).map((one) => (one?.unit ? null : one));
  const words = texts.flatMap((text, row) => (text && !written[row] && !MISSING.test(text) ? row : []));
  // The numbers of JSON have no spelling to keep.
  const spelled = texts.filter(
    (text, row): text is string =>
      Boolean(text && written[row]) && typeof table.rows[row]?.cells[index] === 'string',
  );
  const doubt = spellingDoubt(spelled, column);
  const questions: Question[] = doubt
    ? [
        {
          option: 'readAs',
          column,
          text: `In ${quote(column)}, ${doubt.reason}. Are its values texts or numbers?`,
          choices: [
            ['text', 'texts, as they are written'],
            ['number', 'numbers'],
          ],
          assumed: doubt.likely,
        },
      ]
    : [];
  // Beside 3.10.2 or 7b, the cells 3.9 and 7 are names too. Beside a word such as auto, they are numbers.
  const code = spelled.length > 0 ? words.find((row) => /^v?\d/.test(texts[row] ?? '')) : undefined;
  if ((answer ?? (code === undefined ? doubt?.likely : 'text')) !== 'text')
    return { ...numbersAndWords(table, index, texts, written, words), questions };
  const values = texts.map((text) => (text && words.length === 0 && MISSING.test(text) ? null : text));
  return code === undefined || answer
    ? { values, notes: [], questions }
    : { values, notes: [noNumberNote(table, index, texts, words)] };
}

/** `words` are the rows whose cells are no numbers. */
function numbersAndWords(
  table: Table,
  index: number,
  texts: Texts,
  written: readonly (WrittenNumber | null)[],
  words: readonly number[],
): ColumnValues {
  const numbers = valuesOf(table, index, written);
  const numeric = written.filter(Boolean).length;
  if (words.length === 0 && numeric > 0) return numbers;

  const spellings = spellingsIn(texts);
  const values = texts.map((text, row) => {
    const cell = table.rows[row]?.cells[index] ?? null;
    if (!text || typeof cell !== 'string') return text ? cell : null;
    return (
      numbers.values[row] ?? (/^[[{]/.test(text) ? parseJson(text) : undefined) ?? spellings.get(text) ?? text
    );
  });
  const notes = [...numbers.notes];
  if (numeric > words.length) notes.push(noNumberNote(table, index, texts, words));
  for (const [from, to] of [...spellings].filter(([from, to]) => from !== to).slice(0, 3))
    notes.push(`In ${quote(table.columns[index])}, ${quote(from)} is read as ${quote(to)}.`);
  return { values, notes };
}

function noNumberNote(table: Table, index: number, texts: Texts, words: readonly number[]): string {
  const lines = lineNumbersOf(words.flatMap((row) => table.rows[row] ?? []));
  return `${lines}: ${quote(texts[words[0] ?? 0])} is no number, so the values of ${quote(table.columns[index])} are read as choices.`;
}

function tidy(text: string): string {
  const digits = text.replace(/[０-９．]/g, (mark) => mark.normalize('NFKC'));
  return (/^[\d.\s]+$/.test(digits) ? digits : text)
    .normalize()
    .replaceAll('\u00a0', ' ')
    .replace(/\0+$/, '')
    .trim();
}

/** Maps each text to its most common spelling. Words that differ only in case or a full stop are one choice. */
function spellingsIn(texts: readonly (string | null)[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const text of texts) if (text) counts.set(text, (counts.get(text) ?? 0) + 1);
  const plainOf = (text: string): string => text.normalize('NFKC').replace(/\.$/, '');
  // A flag such as -Os, or a single letter, may well differ from another by its case alone.
  const keyOf = (text: string): string =>
    /^\p{L}[\p{L}\d _-]+\.?$/u.test(text) ? plainOf(text).toLowerCase() : text;
  const irregularity = (text: string): number => Number(text !== plainOf(text));
  const usual = new Map<string, string>();
  for (const [text] of [...counts].sort(
    ([one, a], [other, b]) => b - a || irregularity(one) - irregularity(other),
  ))
    if (!usual.has(keyOf(text))) usual.set(keyOf(text), text);
  return new Map([...counts.keys()].map((text) => [text, usual.get(keyOf(text)) ?? text]));
}
