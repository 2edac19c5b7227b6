import { sum } from '../../numeric/paired';
import { frontAmong, type Point } from '../../pareto/dominance';
import { isInside } from '../../pareto/hypervolume';
import { progressOf } from '../../pareto/progress';
import { toPoint } from '../../problem/objectives';
import { authorGroupOf, isEligible, type AuthorGroup } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import type { History } from '../history';

/**
 * Each author's share of the hypervolume, averaged over every order in which the authors could have come (the
 * Shapley value). That splits each part of the volume equally among those who cover it, so being first earns nothing.
 */
export function fairSharesOf(state: RunState, { reference, hypervolume }: History): Map<AuthorGroup, number> {
  if (!reference || hypervolume === 0 || !Number.isFinite(hypervolume)) return new Map();
  const corner = toPoint(state.problem.objectives, reference.point);
  const inside = state.candidates.filter(isEligible).filter(({ point }) => isInside(point, corner));
  const authors = [...new Set(inside.map(({ author }) => authorGroupOf(author)))];
  if (authors.length === 1) return new Map(authors.map((author) => [author, 1]));
  const fronts = authors.map((author): Point[] =>
    frontAmong(inside.filter((one) => authorGroupOf(one.author) === author)).map(({ point }) => point),
  );

  // A set of authors is a number, with one bit for each author.
  const everyone = (1 << authors.length) - 1;
  const frontsIn = (set: number): Point[][] => fronts.filter((_, index) => set & (1 << index));
  const volumes = Array.from({ length: everyone + 1 }, (_, set) =>
    set === everyone ? hypervolume : (progressOf(frontsIn(set).flat(), corner).volumes.at(-1) ?? 0),
  );
  const credits = authors.map((_, index) =>
    sum(
      volumes.map((volume, earlier) => {
        // A sampled volume may fall a little as an author joins, which counts as no gain.
        const gain = Math.max(0, (volumes[earlier | (1 << index)] ?? 0) - volume);
        const { length } = frontsIn(earlier);
        return gain * factorial(length) * factorial(authors.length - length - 1);
      }),
    ),
  );
  return new Map(authors.map((author, index) => [author, (credits[index] ?? 0) / sum(credits) || 0]));
}

function factorial(count: number): number {
  return count > 1 ? count * factorial(count - 1) : 1;
}
