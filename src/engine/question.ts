import type { JsonObject } from '../base/json';
import type { CallKind } from '../models/call';

/** One call to a model, in terms that name no provider. */
export interface Question {
  readonly kind: CallKind;
  readonly system: string;
  readonly prompt: string;
  readonly schema?: JsonObject;
  /** Room for the answer, without any thinking. */
  readonly answerTokens: number;
}
