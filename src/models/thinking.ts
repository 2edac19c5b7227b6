import type { Effort, Reply } from './call';
import { withoutThinking } from './text/scan';

/** Thinking counts against the output cap. A model that is known or likely to think gets at least this room. */
export const USUAL_ROOM = 12_000;
/** A reply that is cut off is paid for and lost, while unused room is free, so the room grows in large steps. */
const ROOM_AFTER_CUT = 32_000;
const MOST_ROOM = 128_000;
/** Few texts have fewer characters to a token. */
const CHARACTERS_PER_TOKEN = 3;

/** The thinking tokens of one call that an estimate assumes, at least and at most. Models differ widely. */
export const THINKING_BY_EFFORT: Readonly<Record<Effort, { readonly low: number; readonly high: number }>> = {
  low: { low: 100, high: 4000 },
  medium: { low: 500, high: 12_000 },
  high: { low: 1000, high: 32_000 },
};

/** The thinking of one call at one end of an estimate. Without an effort, nothing says that the model thinks. */
export function expectedThinking(effort: Effort | null | undefined, end: 'low' | 'high'): number {
  return effort ? THINKING_BY_EFFORT[effort][end] : 0;
}

/** What one model's replies have shown that it needs, in tokens. */
export interface Needs {
  /** The room that it gets for thinking. It only grows. */
  readonly room: number;
  /** The least room that is worth a call, if a ceiling does not allow for all of it. */
  readonly leastRoom: number;
  /** Its longest whole answer to each kind of call. */
  readonly answers: Readonly<Record<string, number>>;
}

function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

function showsThinking({ thought, text }: Reply): boolean {
  return thought || /<\/?think/i.test(text);
}

/** Whether thinking left a reply too little room. Some servers hide it, and then count far more tokens than the text has. */
export function isCutByThinking(reply: Reply): boolean {
  const { cutOff, text, usage } = reply;
  return (
    cutOff && (showsThinking(reply) || !text.trim() || (usage.outputTokens ?? 0) > 4 * text.length + 100)
  );
}

/** The room for thinking after this output cap has proved too low. */
export function roomAfterCut(cap: number): number {
  return Math.min(MOST_ROOM, Math.max(ROOM_AFTER_CUT, 4 * cap));
}

/** The needs of a model after one more reply, to a call of this kind with this output cap. */
export function needsAfter(needs: Needs | undefined, reply: Reply, kind: string, cap: number): Needs {
  const { room = 0, leastRoom = 0, answers = {} } = needs ?? {};
  const grown = (wanted: number, least: number): Omit<Needs, 'answers'> => ({
    room: Math.max(room, Math.min(MOST_ROOM, wanted)),
    leastRoom: Math.max(leastRoom, least),
  });
  // If the server allowed less than the cap, the cap was not what lacked.
  if (isCutByThinking(reply))
    return { ...(reply.capLowered ? grown(USUAL_ROOM, 0) : grown(roomAfterCut(cap), 2 * cap)), answers };
  if (reply.cutOff) return { room, leastRoom, answers };

  const answer = tokensIn(withoutThinking(reply.text));
  const longest = answer > (answers[kind] ?? 0) ? { ...answers, [kind]: answer } : answers;
  if (!showsThinking(reply)) return { room, leastRoom, answers: longest };
  const thinking = reply.usage.thinkingTokens ?? reply.usage.outputTokens ?? tokensIn(reply.text);
  return { ...grown(Math.max(USUAL_ROOM, 2 * thinking), Math.ceil(1.5 * thinking)), answers: longest };
}
