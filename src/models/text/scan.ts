import { isJsonList, type Json } from '../../base/json';
import { parseJson } from '../../base/parse-json';
import { readJsonAt } from './lenient-json';

/** An object or list in a reply. */
export interface Found {
  readonly value: Json;
  /** The containers in it that the end of the reply left open. */
  readonly open: ReadonlySet<Json>;
  /** It begins a line, as an answer does and a mention in a sentence does not. */
  readonly standsAlone: boolean;
}

const NOTHING: ReadonlySet<Json> = new Set();
const TAGS = 'think|thinking|thought|reasoning';
/** After broken JSON the search goes on from the next character. This bounds the characters that are read again. */
const EXTRA_READING = 2_000_000;
/** Each start counts as this many characters, so that very many short ones are bounded too. */
const COST_PER_START = 20;

/**
 * The JSON in a reply that `isWanted` accepts, outside any thinking. Tags are looked for only between values,
 * since a candidate that is a prompt may well contain them.
 */
export function findJson(text: string, isWanted: (value: Json) => boolean): Found[] {
  const marker = new RegExp(`[[{]|<(/?)(${TAGS})>`, 'gi');
  let found: Found[] = [];
  let allowance = text.length + EXTRA_READING;
  for (let match = marker.exec(text); match && allowance > 0; match = marker.exec(text)) {
    const [, closing, tag] = match;
    if (closing) {
      // Some servers put the opening tag in the prompt, so all that came before was thinking.
      found = [];
    } else if (tag) {
      marker.lastIndex = endOfBlock(text, tag, marker.lastIndex);
    } else {
      const reading = readJsonAt(text, match.index);
      allowance -= reading.end - match.index + COST_PER_START;
      if (reading.status === 'broken') continue;
      const standsAlone = /(^|\n|```\w*)[\s\d.)*-]*$/.test(
        text.slice(Math.max(0, match.index - 40), match.index),
      );
      // In a sentence, a bracket and a stray quote can look like a value that runs to the end.
      if (
        reading.status === 'cut' &&
        !standsAlone &&
        !isWanted(reading.value) &&
        !beginsAsJson(text, match.index)
      )
        continue;
      const open = reading.status === 'cut' ? reading.open : NOTHING;
      for (const value of wantedIn(reading.value, isWanted)) {
        found.push({ value, open: open.has(value) ? open : NOTHING, standsAlone });
      }
      marker.lastIndex = reading.end;
    }
  }
  return found;
}

function beginsAsJson(text: string, start: number): boolean {
  return /^\[?\s*\{\s*"[^"\n]*"\s*:/.test(text.slice(start, start + 200));
}

/** The outermost wanted values. A text counts only if all of it is JSON, so a mention in a reason does not. */
function wantedIn(value: Json | undefined, isWanted: (value: Json) => boolean): Json[] {
  if (typeof value === 'string')
    return /^\s*(?:\[\s*)?\{\s*"/.test(value) ? wantedIn(parseJson(value), isWanted) : [];
  if (typeof value !== 'object' || value === null) return [];
  return isWanted(value)
    ? [value]
    : (isJsonList(value) ? value : Object.values(value)).flatMap((inner) => wantedIn(inner, isWanted));
}

function endOfBlock(text: string, tag: string, from: number): number {
  const closing = new RegExp(`</${tag}>`, 'gi');
  closing.lastIndex = from;
  return closing.test(text) ? closing.lastIndex : text.length;
}

/** A reply in prose without its blocks of thinking, wherever they stand. A block that is never closed runs to the end. */
export function withoutThinking(text: string): string {
  const marker = new RegExp(`<(/?)(${TAGS})>`, 'gi');
  let kept = '';
  let from = 0;
  for (let match = marker.exec(text); match; match = marker.exec(text)) {
    const [, closing, tag = ''] = match;
    // Some servers put the opening tag in the prompt, so all that came before a lone closing tag was thinking.
    kept = closing ? '' : kept + text.slice(from, match.index);
    from = marker.lastIndex = closing ? marker.lastIndex : endOfBlock(text, tag, marker.lastIndex);
  }
  return (kept + text.slice(from)).trim();
}
