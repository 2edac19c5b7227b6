import type { Reservation } from '../models/call';
import type { Model } from '../models/model';
import type { RunState } from '../run/state/state';
import type { Question } from './question';

/** Prompts are dense with digits, and providers add text of their own, so the estimate errs on the high side. */
const BYTES_PER_TOKEN = 2;
const FRAMING_TOKENS = 100;
/** Thinking counts against the output cap. */
const THINKING_TOKENS = 12_000;

type Named = Pick<Model, 'provider' | 'name'>;

/** The call's estimated input and its output cap. */
export function reservationFor(question: Question, state: RunState, model: Named): Reservation {
  const text = question.system + question.prompt + (question.schema ? JSON.stringify(question.schema) : '');
  return {
    inputTokens: Math.ceil(new TextEncoder().encode(text).length / BYTES_PER_TOKEN) + FRAMING_TOKENS,
    outputTokens:
      state.settings.maxOutputTokens ??
      question.answerTokens + (mayThink(state, model) ? THINKING_TOKENS : 0),
  };
}

/**
 * Whether a call needs room for thinking, going by the model's recent replies. Before the first reply, a hosted
 * model gets the room unless the run has a ceiling. A local one does not, since it may ramble up to the cap.
 */
function mayThink({ calls, settings }: RunState, { provider, name }: Named): boolean {
  const end = calls.findLastIndex((call) => call.model === name && call.reply) + 1;
  const replies = calls
    .slice(Math.max(0, end - 20), end)
    .flatMap((call) => (call.model === name ? (call.reply ?? []) : []));
  if (replies.length > 0) {
    return replies.some(
      ({ thought, cutOff, text }) => thought || /<\/?think/i.test(text) || (cutOff && !text.trim()),
    );
  }
  const local = provider === 'ollama' || provider === 'compatible';
  return !local && settings.maxTokens === null && settings.maxCostUsd === null;
}
