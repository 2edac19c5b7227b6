import type { Question } from '../../../../../engine/question';
import { bullets, section, sections } from '../../../../../models/text/layout';
import { minimaxOrder } from '../../../../../pareto/minimax';
import { isValid } from '../../../../../run/candidate';
import { leadingCandidates } from '../../../margins';
import { paretoStateOf } from '../../../state/state';
import { describeRequirements } from '../../builtin/insights/requirements';
import type { Situation } from '../../proposer';
import { ANALYST, AS_POINTS, POINTS_SCHEMA } from './analyst';
import { brief } from './brief';
import { frontSection, noiseSection, showValid, showValue } from './evidence';

/** Asks what makes configs good, from the run's statistics and the previous insights. */
export function performanceInsightsQuestion({ state, generation }: Situation): Question {
  const { problem, front, candidates } = state;
  const { performance } = paretoStateOf(state);
  const valid = candidates.filter(isValid);
  const extremes = problem.objectives.map((objective, axis) => ({
    objective,
    best: valid.reduce((a, b) => ((b.point[axis] ?? 0) < (a.point[axis] ?? 0) ? b : a)),
    worst: valid.reduce((a, b) => ((b.point[axis] ?? 0) > (a.point[axis] ?? 0) ? b : a)),
  }));
  const top = minimaxOrder(front.map(({ point }) => point))
    .slice(0, 3)
    .flatMap((index) => front[index] ?? []);
  const nearest = front.length === 0 ? leadingCandidates(state).slice(0, 3) : [];
  const others = [...new Set(extremes.flatMap(({ best, worst }) => [best, worst]))].filter(
    ({ id }) => ![...top, ...nearest].some((member) => member.id === id),
  );
  const statistics = [
    `Valid candidates: ${valid.length} of ${candidates.length}. On the Pareto front: ${front.length}.`,
    ...describeRequirements(state, valid),
    ...extremes.map(
      ({ objective, best, worst }) =>
        `${objective.name}: best ${showValue(objective, best)} (candidate ${best.id}), worst ${showValue(objective, worst)} (candidate ${worst.id}).`,
    ),
  ];
  const prompt = sections(
    brief(problem),
    noiseSection(state),
    section(
      generation === 0 ? 'Statistics of the seeds' : `Statistics after generation ${generation}`,
      bullets(statistics),
    ),
    section(
      'The most balanced members of the front',
      top.map((member) => showValid(state, member)).join('\n'),
    ),
    front.length === 0 ? frontSection(state, 3) : '',
    section('The other best and worst candidates', others.map((other) => showValid(state, other)).join('\n')),
    section('The previous performance insights', performance?.text),
    section(
      'Your task',
      `${performance ? 'Update the performance insights: keep what the new results confirm, and drop what they contradict' : 'Write performance insights'}. \
Say which parameters move which objective and in which direction, what the trade-off turns on, and what is most \
worth trying next.${problem.requirements?.length ? ' Also say which requirements bind, and which parameters move their numbers.' : ''}`,
    ),
    section('Your reply', AS_POINTS),
  );
  return { kind: 'performance-insights', system: ANALYST, prompt, schema: POINTS_SCHEMA, answerTokens: 700 };
}
