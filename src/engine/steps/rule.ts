import { rounded } from '../../base/wording';
import { dominates, type Point } from '../../pareto/dominance';
import { lossOf, type Values } from '../../problem/objectives';
import { combined, describeRequirement } from '../../problem/requirements';
import type { Objective, Problem } from '../../problem/schema';
import { decidingNames } from '../../run/noise/state';
import type { Report } from '../../run/steps/state';
import { furthestEnd, likelyEnd, type Comparison, type FinishedCurve } from './outlook';

/** What a running evaluation is judged by. */
export interface Evidence {
  readonly front: readonly { readonly id: number; readonly point: Point }[];
  readonly curves: readonly FinishedCurve[];
}

/** The share of its steps that every evaluation gets. */
const GRACE = 0.1;
/** After this share of its steps, an evaluation's result is worth more than the few steps that a stop would save. */
const NEARLY_DONE = 0.85;

/**
 * Why an evaluation with these reports is unlikely to reach the front, or null if it still may. It is given the best
 * plausible end in every number at once, so that one hopeful objective is enough to go on.
 */
export function reasonToStop(
  problem: Problem,
  reports: readonly Report[],
  { front, curves }: Evidence,
): string | null {
  const { steps = 0, objectives, requirements = [] } = problem;
  const share = (reports.at(-1)?.step ?? 0) / steps;
  // Without a front, the candidate that comes nearest to the requirements is the run's answer.
  if (front.length === 0 || share < GRACE || share > NEARLY_DONE) return null;
  const comparison = { steps, reports, curves };

  const ends = objectives.map((objective) => ({ objective, value: bestEnd(comparison, objective) }));
  const point = ends.map(({ objective, value }) => lossOf(objective, value));
  const winner = front.find((member) => dominates(member.point, point));
  if (winner) {
    const values = ends.map(({ objective, value }) => `${objective.name} ${rounded(value)}`);
    return `At best it would end with ${values.join(', ')}, which candidate ${winner.id} beats.`;
  }
  const missed = combined(requirements).find(
    ({ name, min, max }) =>
      (max !== undefined && furthestEnd(comparison, name, 1) > max) ||
      (min !== undefined && furthestEnd(comparison, name, -1) < min),
  );
  return missed ? `It is unlikely to meet the requirement ${describeRequirement(missed)}.` : null;
}

function bestEnd(comparison: Comparison, { name, goal, target = 0 }: Objective): number {
  if (goal !== 'target') return furthestEnd(comparison, name, goal === 'min' ? 1 : -1);
  return Math.max(furthestEnd(comparison, name, 1), Math.min(furthestEnd(comparison, name, -1), target));
}

/** Where the objectives and the required numbers would probably have ended. The surrogate learns from that. */
export function forecastOf(problem: Problem, reports: readonly Report[], { curves }: Evidence): Values {
  const { steps = 0, objectives, requirements = [] } = problem;
  const isMaximised = (name: string): boolean =>
    objectives.some((one) => one.name === name && one.goal === 'max') ||
    requirements.some(
      (one) => one.name === name && one.max === undefined && objectives.every((other) => other.name !== name),
    );
  return Object.fromEntries(
    decidingNames(problem).flatMap((name) => {
      const end = likelyEnd({ steps, reports, curves }, name, isMaximised(name) ? -1 : 1);
      return end === undefined ? [] : [[name, end]];
    }),
  );
}
