import { shorten } from '../../../../../base/wording';
import type { Question } from '../../../../../engine/question';
import { bullets, section, sections } from '../../../../../models/text/layout';
import { isFailed, type FailedCandidate } from '../../../../../run/candidate';
import { groupByCause } from '../../../../../run/causes';
import { paretoStateOf } from '../../../state/state';
import type { Situation } from '../../proposer';
import { ANALYST, AS_POINTS, POINTS_SCHEMA } from './analyst';
import { brief } from './brief';
import { frontSection, showFailed } from './evidence';

const CAUSES_SHOWN = 8;

/** Asks for a short text on how to stay valid. */
export function constraintGuideQuestion(
  examples: readonly FailedCandidate[],
  situation: Situation,
): Question {
  const { state, generation, round } = situation;
  const causes = groupByCause(state.candidates.filter(isFailed))
    .slice(0, CAUSES_SHOWN)
    .map(({ pattern, candidates }) => `${candidates.length} × ${shorten(pattern, 200)}`);
  // This round's diagnoses are being written at the same time, so only earlier ones can be shown.
  const shown = examples.map((failure) =>
    showFailed(failure, { withInsight: failure.generation !== generation || failure.round !== round }),
  );
  const prompt = sections(
    brief(state.problem),
    frontSection(state, 3),
    section('All causes of failure so far (# stands for a number)', bullets(causes)),
    section('Examples of failed candidates', shown.join('\n')),
    section('The current constraint guide', paretoStateOf(state).guide?.insight.text),
    section(
      'Your task',
      `${paretoStateOf(state).guide ? 'Rewrite the constraint guide, keeping what still holds' : 'Write a constraint guide'}: the \
rules that a config must follow to be valid, with limits in numbers where the evidence gives them. A rule must not \
forbid a candidate that was valid, because the best configs often lie close to a limit.`,
    ),
    section('Your reply', AS_POINTS),
  );
  return { kind: 'constraint-guide', system: ANALYST, prompt, schema: POINTS_SCHEMA, answerTokens: 700 };
}
