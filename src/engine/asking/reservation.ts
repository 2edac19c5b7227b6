import type { Price, Reservation } from '../../models/call';
import type { Model } from '../../models/model';
import { THINKING_BY_EFFORT, USUAL_ROOM } from '../../models/thinking';
import { outputAffordable } from '../../run/limits/ceilings';
import type { RunState } from '../../run/state/state';
import type { Question } from '../question';

/** Prompts are dense with digits, and providers add text of their own, so the estimate errs on the high side. */
const BYTES_PER_TOKEN = 2;
const FRAMING_TOKENS = 100;

type Named = Pick<Model, 'provider' | 'name'>;

/** The call's estimated input and its output cap. */
export function reservationFor(question: Question, state: RunState, model: Named): Reservation {
  const text = question.system + question.prompt + (question.schema ? JSON.stringify(question.schema) : '');
  return {
    inputTokens: Math.ceil(new TextEncoder().encode(text).length / BYTES_PER_TOKEN) + FRAMING_TOKENS,
    outputTokens:
      state.settings.maxOutputTokens ??
      roomToAnswer(question, state, model) + roomToThink(question, state, model),
  };
}

/** The reservation with less room for thinking, if the ceilings allow only that and the model is likely to manage. */
export function fittedToCeilings(
  reserved: Reservation,
  question: Question,
  state: RunState,
  { model, price }: { model: Named; price: Price | null },
): Reservation {
  const shown = state.needs.get(model.name)?.leastRoom ?? 0;
  const leastRoom = shown || (question.effort ? THINKING_BY_EFFORT.low.high : 0);
  if (state.settings.maxOutputTokens !== null || leastRoom === 0) return reserved;
  const outputTokens = outputAffordable(state, reserved.inputTokens, price);
  const isEnough = outputTokens >= roomToAnswer(question, state, model) + leastRoom;
  return isEnough && outputTokens < reserved.outputTokens ? { ...reserved, outputTokens } : reserved;
}

function roomToAnswer(
  { kind, answerTokens, isLimit }: Question,
  { needs }: RunState,
  { name }: Named,
): number {
  return Math.max(answerTokens, isLimit ? 0 : (needs.get(name)?.answers[kind] ?? 0));
}

/**
 * The room follows the effort and the model's replies. Before the first reply, a hosted model gets room unless the
 * run has a ceiling. A local one does not, since it may ramble up to the cap.
 */
function roomToThink({ effort }: Question, { needs, settings }: RunState, { provider, name }: Named): number {
  const local = provider === 'ollama' || provider === 'compatible';
  const isLikely = !local && settings.maxTokens === null && settings.maxCostUsd === null;
  const room = needs.get(name)?.room ?? (isLikely ? USUAL_ROOM : 0);
  return effort ? Math.max(room, USUAL_ROOM, THINKING_BY_EFFORT[effort].high) : room;
}
