import type { Point } from '../pareto/dominance';
import { deriveReference } from '../pareto/hypervolume';
import { progressOf, type Progress } from '../pareto/progress';
import { fromPoint, toPoint, type Values } from '../problem/objectives';
import { isFailed, isStopped, isValid, type ValidCandidate } from '../run/candidate';
import { duplicatesIn } from '../run/state/generations';
import { stagesOf, type Arrival } from '../run/state/stages';
import type { RunState } from '../run/state/state';
import { searchFor } from '../searches/table';

export interface Reference {
  readonly point: Values;
  /** The problem gives none, so it is derived from the whole run so far. */
  readonly derived: boolean;
}

/** A generation's own counts, and the run's front as it stood at its end. */
export interface GenerationRecord {
  readonly generation: number;
  readonly valid: number;
  readonly failed: number;
  readonly stopped: number;
  readonly duplicates: number;
  readonly front: readonly ValidCandidate[];
  readonly frontSize: number;
  readonly best: ValidCandidate | null;
  readonly hypervolume: number;
  /** Spent by the run up to then. */
  readonly evaluations: number;
}

export interface HypervolumeStep {
  readonly candidate: number;
  readonly evaluations: number;
  readonly hypervolume: number;
}

export interface History {
  /** Null while it can't be derived, because nothing is valid. */
  readonly reference: Reference | null;
  readonly hypervolume: number;
  /** The front is too large for its number of objectives, so the hypervolumes are sampled. */
  readonly estimated: boolean;
  /** Each rise of the hypervolume, in the order of admission. */
  readonly curve: readonly HypervolumeStep[];
  readonly generations: readonly GenerationRecord[];
}

/** How the run progressed. Nothing of it is logged, since a derived reference moves as the run goes on. */
export function historyOf(state: RunState): History {
  const search = searchFor(state.problem);
  const stages = stagesOf(state);
  const arrivals = stages.flatMap((stage) => stage.arrivals);
  const reference = referenceOf(state, arrivals);
  const { volumes, estimated } = reference
    ? progressAlong(arrivals, toPoint(state.problem.objectives, reference.point))
    : { volumes: [], estimated: false };

  const curve: HypervolumeStep[] = [];
  let hypervolume = 0;
  let arrived = 0;
  const generations = stages.map((stage): GenerationRecord => {
    const { generation, candidates, front, evaluations } = stage;
    for (const arrival of stage.arrivals) {
      const volume = volumes[arrived++] ?? 0;
      if (volume > hypervolume)
        curve.push({
          candidate: arrival.candidate.id,
          evaluations: arrival.evaluations,
          hypervolume: (hypervolume = volume),
        });
    }
    return {
      generation: generation.index,
      valid: candidates.filter(isValid).length,
      failed: candidates.filter(isFailed).length,
      stopped: candidates.filter(isStopped).length,
      duplicates: duplicatesIn(generation.rounds),
      frontSize: front.size,
      // Listing and ranking every generation's front would be quadratic, so each is done only when asked for.
      get front() {
        return front.members();
      },
      get best() {
        return search.best(state, { generation: generation.index, front });
      },
      hypervolume,
      evaluations: search.evaluationsBy?.(state, generation.index) ?? evaluations,
    };
  });
  return { reference, hypervolume, estimated, curve, generations };
}

function progressAlong(arrivals: readonly Arrival[], reference: Point): Progress {
  if (arrivals.some(({ gain }) => gain === null)) return progressOf(pointsOf(arrivals), reference);
  let total = 0;
  return { volumes: arrivals.map(({ gain }) => (total += gain?.(reference) ?? 0)), estimated: false };
}

/** A derived point lies past all that were ever on the front, so that a poor outlier does not set the scale. */
function referenceOf({ problem }: RunState, arrivals: readonly Arrival[]): Reference | null {
  if (problem.reference?.point) return { point: problem.reference.point, derived: false };
  if (arrivals.length === 0) return null;
  return { point: fromPoint(problem.objectives, deriveReference(pointsOf(arrivals))), derived: true };
}

function pointsOf(arrivals: readonly Arrival[]): Point[] {
  return arrivals.map(({ candidate }) => candidate.point);
}
