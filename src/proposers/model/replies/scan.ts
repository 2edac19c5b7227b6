import type { Json } from '../../../problem/json';
import { readJsonAt } from './lenient-json';

/** An object or list in a reply. */
export interface Found {
  readonly value: Json;
  /** The containers in it that the end of the reply left open. */
  readonly open: ReadonlySet<Json>;
  /** It begins a line, as an answer does and a mention in a sentence does not. */
  readonly standsAlone: boolean;
}

const TAGS = 'think|thinking|thought|reasoning';
/** A false start is read again from its next character. This many passes over the text are plenty. */
const MOST_PASSES = 8;

/**
 * The JSON in a reply that `isWanted` accepts, outside any thinking. Tags are looked for only between values,
 * since a candidate that is a prompt may well contain them.
 */
export function findJson(text: string, isWanted: (value: Json) => boolean): Found[] {
  const landmark = new RegExp(`[[{]|<(/?)(${TAGS})>`, 'gi');
  let found: Found[] = [];
  let allowance = MOST_PASSES * text.length + 100_000;
  for (let match = landmark.exec(text); match && allowance > 0; match = landmark.exec(text)) {
    const [, closing, tag] = match;
    if (closing) {
      // Some servers put the opening tag in the prompt, so all that came before was thinking.
      found = [];
    } else if (tag) {
      landmark.lastIndex = endOfBlock(text, tag, landmark.lastIndex);
    } else {
      const reading = readJsonAt(text, match.index);
      allowance -= reading.end - match.index;
      if (reading.status === 'broken' || !isWanted(reading.value)) continue;
      const standsAlone = /(^|\n|```\w*)[\s\d.)*-]*$/.test(
        text.slice(Math.max(0, match.index - 40), match.index),
      );
      found.push({
        value: reading.value,
        open: reading.status === 'cut' ? reading.open : new Set(),
        standsAlone,
      });
      landmark.lastIndex = reading.end;
    }
  }
  return found;
}

function endOfBlock(text: string, tag: string, from: number): number {
  const closing = new RegExp(`</${tag}>`, 'gi');
  closing.lastIndex = from;
  return closing.test(text) ? closing.lastIndex : text.length;
}

/** A reply in prose without its thinking. Nothing is left of one that was cut off while it thought. */
export function withoutThinking(text: string): string {
  const afterLast = text.split(new RegExp(`</(?:${TAGS})>`, 'i')).at(-1) ?? '';
  return (afterLast.split(new RegExp(`<(?:${TAGS})>`, 'i'))[0] ?? '').trim();
}
