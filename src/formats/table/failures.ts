import { listOf, quote } from '../../base/wording';
import { textOf } from '../../evaluators/result';
import { answerFor, textsIn, type ColumnValues } from './columns';
import {
  CROSS,
  flagIn,
  isNoError,
  MISSING,
  NOT_ENDED,
  plainWord,
  saysSuccess,
  TICK,
  WENT_WELL,
  WENT_WRONG,
  wordsOf,
} from './notation/marks';
import { looksNumeric } from './numbers';
import { labelOf, type Answers, type Question } from './questions';
import { lineNumbersOf, TableError, type Table } from './table';

/** How a column tells of failures: by a message, a yes for a failure, a yes for a success, a status or an exit code. */
type Kind = 'message' | 'failure' | 'success' | 'status' | 'code';

const NAMES: readonly (readonly [Kind, RegExp])[] = [
  [
    'message',
    /^(?:failure|error|err|exception)(?: message| msg| reason| type)?$|^(?:fail reason|traceback)$/,
  ],
  [
    'failure',
    /^(?:fails?|failed|failures|crash|crashes|crashed|oom|oomkilled|out of memory|errored|time ?out|timed out|diverged|aborted|killed|invalid|infeasible|broken|dnf)$/,
  ],
  [
    'success',
    /^(?:ok|success|successful|succeeded|pass|passed|valid|feasible|converged|completed?|finished|works|worked|compiled)$/,
  ],
  ['code', /^(?:(?:exit|return|error) ?(?:code|status)|exit|rc)$/],
  ['status', /^(?:(?:http )?status(?: code)?|state|outcome|result|pass fail)$/],
];
/** The last words of a longer name, such as `compile_failed`. They are fewer, since `two_pass` is a setting. */
const ENDINGS: readonly (readonly [Kind, RegExp])[] = [
  ['message', / (?:error|exception)(?: message| msg)?$/],
  ['failure', / (?:failed|failure|crashed|oom|errored|timed out|diverged|aborted|killed)$/],
  ['success', / (?:ok|success|succeeded|passed|converged|tests pass)$/],
  ['code', / (?:exit|return) ?code$/],
  ['status', / (?:status|outcome)$/],
];
/** A name with such a word says what to do about a failure, as `skip_failed` and `retry_on_error` do. */
const INSTRUCTION =
  /\b(?:on|if|only|skip|ignore|allow|use|keep|drop|retry|include|exclude|require|enable|show|log|raise|handle|max|min|target|exist)\b/;
/** A column with more values than this is not asked about value by value. */
const MOST_ASKED = 12;

function kindOf(name: string): Kind | undefined {
  const words = wordsOf(name);
  const ending = INSTRUCTION.test(words) ? undefined : ENDINGS.find(([, last]) => last.test(words));
  return kindOfWhole(name) ?? ending?.[0];
}

function kindOfWhole(name: string): Kind | undefined {
  const words = wordsOf(name).replace(
    /^(?:is|has|was|did|had|candidate|run|trial|job|tests?|build|qc) | flag$/g,
    '',
  );
  return NAMES.find(([, names]) => names.test(words))?.[0];
}

/** Guesses from its name and its cells whether a column tells which trials failed. */
export function marksFailures(name: string, cells: readonly string[]): boolean {
  const kind = /\w[+-]$/.test(name) ? undefined : kindOf(name);
  if (kind === undefined) return false;
  const texts = cells.map(plainWord).filter((text) => !MISSING.test(text));
  const isVerdict = (text: string): boolean => WENT_WELL.test(text) || WENT_WRONG.test(text);
  const isFlag = (text: string): boolean => flagIn(text) !== undefined || /^x$/i.test(text);
  const isWhole = (text: string): boolean => /^-?\d+(?:\.0)?$/.test(text);
  if (kind === 'code') return texts.every(isWhole);
  // A timeout that is 1 throughout is a setting.
  if (
    kind === 'failure' &&
    texts.length > 0 &&
    cells.length === texts.length &&
    texts.every((text) => text === '1') &&
    /time/i.test(name)
  )
    return false;
  if (kind === 'failure' || kind === 'success') return texts.every((text) => isFlag(text) || isVerdict(text));
  if (kind === 'message') {
    const figures = texts.filter((text) => looksNumeric(text) && !isFlag(text));
    return figures.length === 0 || texts.filter(looksNumeric).length * 2 <= texts.length;
  }
  // A state may be solid or liquid, a result may be a number, and a smoking status may be 0 or 1.
  if (!/status/i.test(name) || !kindOfWhole(name)) return texts.some(isVerdict) && !texts.some(looksNumeric);
  return (
    texts.every(isWhole) || texts.some((text) => isFlag(text) || isVerdict(text) || NOT_ENDED.test(text))
  );
}

/** The rows whose trials have yet to end, by a column of statuses. */
export function unendedIn(table: Table, index: number): number[] {
  if (kindOf(table.columns[index] ?? '') !== 'status') return [];
  return textsIn(table, index).flatMap((text, row) => (NOT_ENDED.test(plainWord(text ?? '')) ? row : []));
}

/** Reads what went wrong in each row, and null where nothing did. `lacksResult` helps to tell which code is a failure. */
export function failuresIn(
  table: Table,
  index: number,
  { failedIf }: Answers,
  lacksResult: (row: number) => boolean,
): ColumnValues<string> {
  const column = table.columns[index] ?? '';
  const kind = kindOf(column);
  const texts = textsIn(table, index).map((text, row) => {
    const cell = table.rows[row]?.cells[index];
    return plainWord(typeof cell === 'object' ? textOf(cell) : (text ?? ''));
  });
  const distinct = [...new Set(texts)];
  const { failing: assumed, isDoubtful } = guessFailing(kind, distinct, texts, lacksResult);
  const answer = answerFor(table, index, failedIf)?.map((text) => text.toLowerCase());
  const absent = answer?.find((text) => text !== '' && !distinct.some((one) => one.toLowerCase() === text));
  if (absent !== undefined)
    throw new TableError(
      `No cell of ${quote(column)} is ${quote(absent)}. It has ${listOf(distinct, MOST_ASKED)}.`,
    );
  const failing = new Set(answer ? distinct.filter((text) => answer.includes(text.toLowerCase())) : assumed);
  const isTerse = (text: string): boolean =>
    flagIn(text) !== undefined || !/\p{L}{2}/u.test(text) || MISSING.test(text);
  const values = texts.map((text) => {
    if (!failing.has(text)) return null;
    return isTerse(text) ? `${column} is ${text === '' ? 'empty' : quote(text)}` : text;
  });
  if (isDoubtful && distinct.length <= MOST_ASKED) {
    const choices = distinct.map((text) => [text, labelOf(text)] as const);
    const text = `Which values of ${quote(column)} mark a failure?`;
    const question: Question = { option: 'failedIf', column, text, choices, assumed };
    return { values, notes: [], questions: [question] };
  }
  const marked = table.rows.filter((_, row) => values[row] !== null);
  if (marked.length === 0 || (kind === 'message' && ![...failing].some(isTerse)))
    return { values, notes: [] };
  const labels = [...failing].slice(0, 5).map(labelOf).join(' or ');
  return { values, notes: [`${lineNumbersOf(marked)}: ${labels} in ${quote(column)} marks a failure.`] };
}

interface Guess {
  readonly failing: readonly string[];
  readonly isDoubtful: boolean;
}

function guessFailing(
  kind: Kind | undefined,
  distinct: readonly string[],
  texts: readonly string[],
  lacksResult: (row: number) => boolean,
): Guess {
  const filled = distinct.filter((text) => text !== '' && !MISSING.test(text));
  const hasTick = filled.some((text) => flagIn(text) === true);
  const isCross = (text: string): boolean => CROSS.test(text) || /^x$/i.test(text);
  if (kind === 'code') return { failing: filled.filter((text) => !isNoError(text)), isDoubtful: false };
  if (kind !== 'success' && kind !== 'status') {
    // Beside ticks, a cross says no. Alone, it is the mark.
    const failing = distinct.filter((text) => !isNoError(text) && !(hasTick && isCross(text)));
    const isUnclear = (text: string): boolean =>
      TICK.test(text) || (flagIn(text) === undefined ? looksNumeric(text) : kind === undefined);
    return { failing, isDoubtful: filled.some(isUnclear) };
  }
  if (kind === 'status' && filled.length > 0 && filled.every(looksNumeric))
    return { failing: failingCodes(filled, texts, lacksResult), isDoubtful: true };

  const isLoneMark = kind === 'success' && filled.length === 1 && /^x$/i.test(filled[0] ?? '');
  const isGood = (text: string): boolean => saysSuccess(text) || isLoneMark;
  const isBad = (text: string): boolean => WENT_WRONG.test(text) || flagIn(text) === false || isCross(text);
  const unknown = filled.filter((text) => !isGood(text) && !isBad(text));
  // Where every row has a status and none is known as a success, the unknown ones must be.
  const spared = new Set(filled.some(isGood) || filled.length < distinct.length ? [] : unknown);
  const failing = filled.filter((text) => !isGood(text) && !spared.has(text));
  // Under a name such as "passed", rows that only lack the tick have not passed.
  const unticked =
    kind === 'success' && filled.length > 0 && failing.length === 0
      ? distinct.filter((text) => !filled.includes(text))
      : [];
  const hasDigit = kind === 'status' && filled.some(looksNumeric);
  return { failing: [...failing, ...unticked], isDoubtful: unknown.length + unticked.length > 0 || hasDigit };
}

/** A status of 0 is a success as an exit code, and a failure as a flag. The rows without results tell, or else the fewer. */
function failingCodes(
  codes: readonly string[],
  texts: readonly string[],
  lacksResult: (row: number) => boolean,
): string[] {
  if (!codes.every((code) => flagIn(code) !== undefined))
    return codes.filter((code) => !/^(?:0|2\d\d)(?:\.0)?$/.test(code));
  const [zeros = [], ones = []] = [false, true].map((flag) =>
    [...texts.keys()].filter((row) => flagIn(texts[row] ?? '') === flag),
  );
  const lacking = (rows: readonly number[]): number => rows.filter(lacksResult).length / (rows.length || 1);
  const onesFail = (lacking(ones) - lacking(zeros) || zeros.length - ones.length) >= 0;
  return codes.filter((code) => flagIn(code) === onesFail);
}
