import type { Question } from '../../../../engine/question';
import type { Reply } from '../../../../models/call';
import type { Situation } from '../proposer';

/** Gives null for an insight that could not be had. A proposal that can't be had stops the run instead. */
export type Ask = (question: Question, situation: Situation) => Promise<Reply | null>;
