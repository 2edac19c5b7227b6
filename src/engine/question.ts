import type { JsonObject } from '../base/json';

/** One call to a model, in terms that name no provider. */
export interface Question {
  /** One of the kinds of call that the search makes. */
  readonly kind: string;
  readonly system: string;
  readonly prompt: string;
  readonly schema?: JsonObject;
  /** Room for the answer, without any thinking. */
  readonly answerTokens: number;
}
