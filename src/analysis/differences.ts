import { canonicalKey } from '../base/json';
import type { Point } from '../pareto/dominance';
import { deriveReference } from '../pareto/hypervolume';
import { progressOf } from '../pareto/progress';
import { describeGoal, toPoint } from '../problem/objectives';
import type { Problem } from '../problem/schema';
import { hasResult, isFailed, type Candidate, type Insight, type ValidCandidate } from '../run/candidate';
import { groupByCause } from '../run/causes';
import type { RunState } from '../run/state/state';
import type { GenerationRecord } from './history';

/** A run as it stood at the end of one generation. */
export interface RunAtGeneration {
  readonly state: RunState;
  readonly record: GenerationRecord;
}

/** The two sides, A and B, of the Compare tab. They may be of the same run. */
export interface ComparedRuns {
  readonly from: RunAtGeneration;
  readonly to: RunAtGeneration;
}

/** Why two runs' fronts can't be laid over each other, or null. */
export function objectionToOverlaying(one: Problem, other: Problem): string | null {
  const goals = ({ objectives }: Problem): string =>
    objectives
      .map((objective) => `${describeGoal(objective)} ${objective.name}`)
      .sort()
      .join(', ');
  return goals(one) === goals(other)
    ? null
    : `The runs have different objectives: ${goals(one)}, against ${goals(other)}.`;
}

/** Members of the two fronts, matched by their configs. */
export function turnoverOf({ from, to }: ComparedRuns): Record<'joined' | 'left' | 'kept', ValidCandidate[]> {
  const isIn = ({ record }: RunAtGeneration): ((member: ValidCandidate) => boolean) => {
    const keys = new Set(record.front.map(({ config }) => canonicalKey(config)));
    return ({ config }) => keys.has(canonicalKey(config));
  };
  const [was, is] = [isIn(from), isIn(to)];
  return {
    joined: to.record.front.filter((member) => !was(member)),
    left: from.record.front.filter((member) => !is(member)),
    kept: to.record.front.filter(was),
  };
}

export interface Volumes {
  readonly from: number;
  readonly to: number;
  /** What only the second front dominates, and what only the first does. */
  readonly gained: number;
  readonly lost: number;
}

/**
 * The two hypervolumes. Within one run they are the history's own. Two runs share the second one's reference
 * point, or one past both fronts.
 */
export function volumesOf({ from, to }: ComparedRuns): Volumes {
  if (from.state.id === to.state.id) {
    const first = from.record.hypervolume;
    const second = to.record.hypervolume;
    return {
      from: first,
      to: second,
      gained: Math.max(0, second - first),
      lost: Math.max(0, first - second),
    };
  }
  const { objectives, reference: given } = to.state.problem;
  const pointsOf = (front: readonly ValidCandidate[]): Point[] =>
    front.map((member) => toPoint(objectives, member.objectives));
  const last = pointsOf([...from.state.front, ...to.state.front]);
  const reference = given?.point ? toPoint(objectives, given.point) : deriveReference(last);
  const volume = (front: readonly ValidCandidate[]): number =>
    progressOf(pointsOf(front), reference).volumes.at(-1) ?? 0;
  const first = volume(from.record.front);
  const second = volume(to.record.front);
  const both = volume([...to.record.front, ...from.record.front]);
  const beyond = (part: number): number => (both - part > 1e-9 * both ? both - part : 0);
  return { from: first, to: second, gained: beyond(first), lost: beyond(second) };
}

export interface CauseCounts {
  readonly pattern: string;
  readonly from: number;
  readonly to: number;
}

/** Failures by their cause, and how many results there were up to each side. Within a run, the later side has only those since the earlier. */
export function causesOf({ from, to }: ComparedRuns): { causes: CauseCounts[]; results: [number, number] } {
  const earlier =
    from.state.id === to.state.id ? Math.min(from.record.generation, to.record.generation) : Infinity;
  const resultsOf = ({ state, record: { generation } }: RunAtGeneration): Candidate[] =>
    state.candidates.filter(
      (one) =>
        one.generation <= generation && (generation <= earlier || one.generation > earlier) && hasResult(one),
    );
  const sides = { from: resultsOf(from), to: resultsOf(to) };
  const causes = new Map<string, CauseCounts>();
  for (const side of ['from', 'to'] as const) {
    for (const { pattern, candidates } of groupByCause(sides[side].filter(isFailed))) {
      const counts = causes.get(pattern) ?? { pattern, from: 0, to: 0 };
      causes.set(pattern, { ...counts, [side]: counts[side] + candidates.length });
    }
  }
  return {
    causes: [...causes.values()].sort((a, b) => b.from + b.to - a.from - a.to),
    results: [sides.from.length, sides.to.length],
  };
}

/** The latest insight of a kind that had been written by that generation. */
export function insightAt({ state, record }: RunAtGeneration, kind: 'guide' | 'performance'): Insight | null {
  return state.generations.findLast((one) => one.index <= record.generation && one[kind])?.[kind] ?? null;
}
