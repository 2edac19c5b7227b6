import type { JsonObject } from '../base/json';
import type { Effort } from '../models/call';

/** One call to a model, in terms that name no provider. */
export interface Question {
  /** One of the kinds of call that the search makes. */
  readonly kind: string;
  readonly system: string;
  readonly prompt: string;
  /** What the log keeps in the prompt's place, where that repeats long texts that the log has already. */
  readonly promptForLog?: string;
  readonly schema?: JsonObject;
  /** Room for the answer, without any thinking. */
  readonly answerTokens: number;
  /** The user has set that room as a limit, so it does not grow for a longer answer. */
  readonly isLimit?: boolean;
  readonly effort?: Effort | null;
  /** Later calls begin with this many characters of the system text and the prompt. */
  readonly stableLength?: number;
}
