import { counted } from '../../../../../base/wording';
import type { Question } from '../../../../../engine/question';
import { objectSchema, section, sections, sentenceSchema } from '../../../../../models/text/layout';
import type { FailedCandidate } from '../../../../../run/candidate';
import type { Situation } from '../../proposer';
import { ANALYST } from './analyst';
import { brief } from './brief';
import { frontSection, learntSections, showFailed } from './evidence';

export const MOST_FAILURES_EXPLAINED = 20;

/** Asks for one diagnosis for each of a round's failures. */
export function failureInsightsQuestion(
  failures: readonly FailedCandidate[],
  { state }: Situation,
): Question {
  const ids = failures.map(({ id }) => id);
  const prompt = sections(
    brief(state.problem),
    learntSections(state),
    frontSection(state, 2),
    section(
      'Failed candidates',
      failures.map((failure) => showFailed(failure, { withInsight: false })).join('\n'),
    ),
    section(
      'Your task',
      `Diagnose each failed candidate in one or two sentences: which of its values caused the failure, and what \
change would make it valid. Do not just restate the message.`,
    ),
    // The reply's shape is given in words, since small models copy a skeleton's placeholders as their answer.
    section(
      'Your reply',
      `One JSON object with ${counted(ids.length, 'insight')}, in this order of ids: ${ids.join(', ')}.
Its key "insights" is a list of objects, each with the candidate's number as "id" and your diagnosis as "insight".`,
    ),
  );
  const insight = objectSchema({ id: { type: 'integer', enum: ids }, insight: sentenceSchema(400) });
  const schema = objectSchema({
    insights: { type: 'array', items: insight, minItems: ids.length, maxItems: ids.length },
  });
  return { kind: 'failure-insights', system: ANALYST, prompt, schema, answerTokens: 200 + 200 * ids.length };
}
