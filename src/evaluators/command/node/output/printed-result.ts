import { createHash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { canonicalKey, isRecord } from '../../../../base/json';
import { LIMITS } from '../../../../base/limits';
import { parseJson, parsePythonJson } from '../../../../base/parse-json';
import { RESULT_TOO_LARGE } from '../../../result';
import type { ProcessResult } from '../run-process';

const TOO_DEEP = /(?:[[{]\s*(?:"[^"]{0,99}"\s*:\s*)?){64}/;

/** The last JSON object that a command printed, or what is wrong with it. It may be indented over several lines. */
export function resultIn(stdout: string): Readonly<Record<string, unknown>> | string | null {
  const text = stripVTControlCharacters(stdout);
  /** Where the last block that was no JSON begins. Not every block inside it is parsed again. */
  let failedFrom = Infinity;
  for (const [start, end] of blocksIn(text).reverse()) {
    const block = text.slice(start, end);
    const isOneLine = !block.includes('\n');
    if (!isOneLine && start > failedFrom) continue;
    if (isOneLine && block.length > LIMITS.replyBytes) return RESULT_TOO_LARGE;
    const value = parsePythonJson(block);
    if (isRecord(value)) return block.length > LIMITS.replyBytes ? RESULT_TOO_LARGE : value;
    // An earlier line must not stand in for a result that is only too deep.
    if (TOO_DEEP.test(block)) return `the result nests deeper than the limit of ${LIMITS.nesting} levels`;
    failedFrom = Math.min(failedFrom, start);
  }
  return null;
}

/**
 * The pairs of braces that stand alone, in the order of their ends. Such a pair ends its line. It also begins a
 * line, or follows a progress bar, which is known by its carriage return or its per cent sign.
 */
function blocksIn(text: string): [start: number, end: number][] {
  const blocks: [number, number][] = [];
  const restOfLine = /[ \t]*(?:[\r\n]|$)/y;
  /** The places of the open braces, with null for one that can't begin a result. */
  const open: (number | null)[] = [];
  let [inText, isBlank, hasBar] = [false, true, false];
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === '\n' || character === '\r') {
      [inText, isBlank, hasBar] = [false, true, character === '\r'];
      continue;
    }
    if (character === '"') inText = !inText;
    else if (inText && character === '\\' && /["\\]/.test(text.charAt(index + 1))) index++;
    else if (!inText && character === '%') hasBar = true;
    else if (!inText && character === '{') {
      open.push(isBlank || hasBar ? index : null);
      hasBar = false;
    } else if (!inText && character === '}') {
      const start = open.pop() ?? null;
      restOfLine.lastIndex = index + 1;
      if (start !== null && restOfLine.test(text)) blocks.push([start, index + 1]);
    }
    isBlank &&= character.trim() === '';
  }
  return blocks;
}

/**
 * A hash of what `key` or `materialize` printed, or undefined if that is blank. JSON counts by its value, so that
 * the order of its keys does not matter. Anything else, such as a built program, counts byte by byte.
 */
export function identityIn({ stdout, bytes }: ProcessResult): string | undefined {
  if (stdout.trim() === '') return undefined;
  const value = parseJson(stdout);
  // A number with many digits would be rounded, and could then pass for another.
  const isExact = value !== undefined && !/\d{16}/.test(stdout) && typeof value !== 'number';
  return createHash('sha256')
    .update(isExact ? canonicalKey(value) : bytes)
    .digest('hex');
}
