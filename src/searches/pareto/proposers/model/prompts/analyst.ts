import { objectSchema, sentenceSchema } from '../../../../../models/text/layout';

/** The system text of the three calls that write insights. */
export const ANALYST = `You analyse the results of an optimisation with several objectives. An engineer reads what \
you write, and so does the model that proposes the next candidates. Be brief and concrete: name parameters and \
values. Claim only what the evidence supports, and say when something is a guess.`;

const MOST_POINTS = 6;

/** Asked for free text, a small model rambles or writes code, and that would go into every later prompt. */
export const AS_POINTS = `One JSON object whose key "points" is a list of at most ${MOST_POINTS} short sentences.`;

export const POINTS_SCHEMA = objectSchema({
  points: { type: 'array', items: sentenceSchema(260), minItems: 1, maxItems: MOST_POINTS },
});
