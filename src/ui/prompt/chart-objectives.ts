import { frontAmong } from '../../pareto/dominance';
import { toPoint } from '../../problem/objectives';
import type { Objective } from '../../problem/schema';
import { isValid, type Candidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { LENGTH, scoreOf } from '../../searches/prompt/problem/problem';
import { evolutionOf } from '../../searches/prompt/state/state';

const PER_ROW: readonly Objective[] = [
  { name: 'cost', goal: 'min', unit: '$ for 1,000 rows' },
  { name: 'latency', goal: 'min', unit: 'ms a row' },
  { name: 'tokens', goal: 'min', unit: 'a row' },
];

/** What the score can be drawn against in this run. */
export function objectivesBesideScore({ problem, candidates }: RunState): Objective[] {
  const own = problem.objectives.slice(1, -1);
  const known = PER_ROW.filter(({ name }) =>
    candidates.some((candidate) => isValid(candidate) && name in candidate.metrics),
  );
  return [LENGTH, ...own, ...known];
}

/** The run as if it had only the score and the named objective, so that the chart shows the front of those two. */
export function withScoreAgainst(state: RunState, name: string): RunState {
  const other = objectivesBesideScore(state).find((objective) => objective.name === name) ?? LENGTH;
  const objectives = [other, scoreOf(evolutionOf(state).problem)];
  const candidates = state.candidates.map((candidate): Candidate => {
    if (!isValid(candidate)) return candidate;
    const { cost } = candidate.metrics;
    const values = {
      ...candidate.metrics,
      ...(cost !== undefined && { cost: 1000 * cost }),
      ...candidate.objectives,
    };
    return other.name in values
      ? { ...candidate, objectives: values, point: toPoint(objectives, values) }
      : { ...candidate, status: 'dropped' };
  });
  return {
    ...state,
    problem: { ...state.problem, objectives },
    candidates,
    front: frontAmong(candidates.filter(isValid)),
  };
}
