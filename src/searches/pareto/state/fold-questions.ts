import { CHAT } from '../../../models/connection';
import type { CommonEventOf } from '../../../run/log/events';
import type { Draft } from '../../../run/state/draft';
import { paretoDraftOf } from './state';

/** A call to a chat is a question that stays open while the run is at rest. */
export function openQuestion(draft: Draft, { provider, call }: CommonEventOf<'call-started'>): void {
  if (provider !== CHAT) return;
  const pareto = paretoDraftOf(draft);
  const asked = pareto.questions.asked + 1;
  pareto.questions = { asked, candidatesAtLast: draft.candidates.length, open: call };
}

export function closeQuestion(draft: Draft): void {
  const pareto = paretoDraftOf(draft);
  pareto.questions = { ...pareto.questions, open: null };
}
