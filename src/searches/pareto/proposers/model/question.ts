import type { JsonObject } from '../../../../base/json';
import type { CallKind, Reply } from '../../../../models/call';
import type { Situation } from '../proposer';

/** One call to a model, in terms that name no provider. */
export interface Question {
  readonly kind: CallKind;
  readonly system: string;
  readonly prompt: string;
  readonly schema?: JsonObject;
  /** Room for the answer, without any thinking. */
  readonly answerTokens: number;
}

/** Gives null for an insight that could not be had. A proposal that can't be had stops the run instead. */
export type Ask = (question: Question, situation: Situation) => Promise<Reply | null>;
