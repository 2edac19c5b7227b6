import { sample } from '../../../../numeric/random';
import { leadingCandidates } from '../../margins';
import type { ProposalRequest } from '../proposer';
import { crossover, neighbourOf } from './moves';
import { withinConstraints, keyOf } from './constraints';
import { randomSite } from './repair';
import { discreteShare, polytopeIn, siteOf, type Axis, type Site } from './surrogate/encoding';
import type { Surrogate } from './surrogate/surrogate';

export interface ScoredSite {
  readonly site: Site;
  /** The leading candidates from which the search reached it. */
  readonly parents: readonly number[];
  /** The acquisition value when the site was last scored. Choosing other sites for the batch usually lowers it. */
  readonly acquisition: number;
}

const RANDOM_STARTS = 60;
const NEARBY_STARTS = 120;
const CLIMBS = 4;
const MOVES = 40;
/** An order or a subset has many neighbours, so a climb makes this many more moves for each of its items. */
const MOVES_FOR_AN_ITEM = 3;
const MOST_ITEMS_COUNTED = 30;
/** Hill climbing knows only linear constraints. With others, it is repeated from the best sites that turn out to meet them. */
const CONSTRAINED_PASSES = 3;

/**
 * Up to `count` new sites that meet the constraints. Each is the best that was found, given those before it. The
 * search starts from random sites, from sites near the leading candidates, and from sites near `hints`.
 */
export async function searchBatch(
  request: ProposalRequest,
  axes: readonly Axis[],
  surrogate: Surrogate,
  count: number,
  hints: readonly Site[] = [],
): Promise<ScoredSite[]> {
  const isNew = (site: Site): boolean => !request.state.seen.has(keyOf(request, axes, site));
  const score = (items: readonly Omit<ScoredSite, 'acquisition'>[]): ScoredSite[] =>
    items.map(({ site, parents }) => ({ site, parents, acquisition: surrogate.acquisition(site) }));
  const pool = score(
    await withinConstraints(request, axes, [
      ...startsFor(request, axes),
      ...hints.map((site) => ({ site: neighbourOf(axes, site, 0.05, request.random), parents: [] })),
    ]),
  );

  const knowsAll = polytopeIn(axes)?.isAll ?? request.state.problem.constraints.length === 0;
  const passes = knowsAll ? 1 : CONSTRAINED_PASSES;
  const climbs = Math.max(1, Math.min(CLIMBS, Math.floor((3 * CLIMBS) / (count * passes))));
  for (let pass = 0; pass < passes; pass++) {
    const visited: ScoredSite[] = [];
    let current = surrogate;
    for (let slot = 0; slot < count; slot++) {
      const found = bestOf(pool, current, climbs, isNew).flatMap((start) =>
        hillClimb(request, axes, current, start),
      );
      const best = found.sort(byAcquisition).find(({ site }) => isNew(site));
      if (!best) break;
      visited.push(...found);
      if (slot + 1 < count) current = current.assuming(best.site);
    }
    pool.push(...score(await withinConstraints(request, axes, visited)));
  }

  const batch = new Map<string, ScoredSite>();
  const isOpen = (site: Site): boolean => isNew(site) && !batch.has(keyOf(request, axes, site));
  for (let current = surrogate; batch.size < count;) {
    const [best] = bestOf(pool, current, 1, isOpen);
    if (!best) break;
    batch.set(keyOf(request, axes, best.site), best);
    if (batch.size < count) current = current.assuming(best.site);
  }
  return [...batch.values()];
}

function startsFor(
  { state, random }: ProposalRequest,
  axes: readonly Axis[],
): Omit<ScoredSite, 'acquisition'>[] {
  const members = sample(leadingCandidates(state), NEARBY_STARTS, random).map(({ id, config }) => ({
    id,
    site: siteOf(axes, config),
  }));
  // A run that has only excluded results has no leaders.
  const nearby = Array.from({ length: members.length > 0 ? NEARBY_STARTS : 0 }, (_, index) => {
    const one = members[index % members.length]!;
    const other = members[Math.floor(random() * members.length)]!;
    return one !== other && random() < 0.3
      ? { site: crossover(axes, one.site, other.site, random), parents: [one.id, other.id] }
      : { site: neighbourOf(axes, one.site, 0.02 + 0.5 * random() * random(), random), parents: [one.id] };
  });
  const anywhere = Array.from({ length: RANDOM_STARTS }, () => ({
    site: randomSite(axes, random),
    parents: [],
  }));
  return [...nearby, ...anywhere];
}

function byAcquisition(a: ScoredSite, b: ScoredSite): number {
  return b.acquisition - a.acquisition;
}

/**
 * The best `count` allowed sites of the pool. Sites are scored again in the order of their old values, which are
 * upper bounds as a rule, so the loop stops at the first old value that is too low.
 */
function bestOf(
  pool: readonly ScoredSite[],
  surrogate: Surrogate,
  count: number,
  allowed: (site: Site) => boolean,
): ScoredSite[] {
  let best: ScoredSite[] = [];
  for (const scored of pool.toSorted(byAcquisition)) {
    const toBeat = best[count - 1]?.acquisition ?? -1;
    if (scored.acquisition <= toBeat) break;
    const acquisition = surrogate.acquisition(scored.site, toBeat);
    if (acquisition > toBeat && allowed(scored.site))
      best = [...best, { ...scored, acquisition }].sort(byAcquisition).slice(0, count);
  }
  return best;
}

/** Returns the start and each improvement on it. The radius of a move grows on success and shrinks on failure. */
function hillClimb(
  { random }: ProposalRequest,
  axes: readonly Axis[],
  surrogate: Surrogate,
  start: ScoredSite,
): ScoredSite[] {
  const visited = [start];
  let { site, acquisition } = start;
  let radius = 0.15;
  // A discrete site has few neighbours, so its climb ends sooner.
  const usual = (MOVES + 5 * Math.min(20, axes.length)) * (1 - discreteShare(axes) / 2);
  const items = axes.filter(({ encoding }) => encoding.whole).length;
  const moves = usual + MOVES_FOR_AN_ITEM * Math.min(MOST_ITEMS_COUNTED, items);
  for (let move = 0; move < moves; move++) {
    const next = neighbourOf(axes, site, random() < 0.15 ? 0.4 : radius, random);
    const nextValue = surrogate.acquisition(next, acquisition);
    radius = nextValue > acquisition ? Math.min(0.4, radius * 1.4) : radius * 0.92;
    if (!(nextValue > acquisition)) continue;
    [site, acquisition] = [next, nextValue];
    visited.push({ site, acquisition, parents: start.parents });
  }
  return visited;
}
