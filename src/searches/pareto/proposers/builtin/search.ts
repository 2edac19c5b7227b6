import { sample } from '../../../../numeric/random';
import type { ProposalRequest } from '../proposer';
import { blended, moved } from './moves';
import { keeping, keyOf } from './screen';
import { randomSite, siteOf, type Axis, type Site } from './surrogate/encoding';
import type { Surrogate } from './surrogate/surrogate';

export interface Prospect {
  readonly site: Site;
  /** The members of the front from which the search reached it. */
  readonly parents: readonly number[];
  /** Its worth alone, or with less of the batch chosen. Further choices lower it, as a rule. */
  readonly worth: number;
}

const RANDOM_STARTS = 150;
const NEARBY_STARTS = 250;
const CLIMBS = 4;
const STEPS = 60;
/** A climb can't see the constraints, so it is pulled back to its best allowed site and tries again. */
const CONSTRAINED_PASSES = 3;

/** Up to `count` unseen sites that keep the constraints, each the best given those before it. It also looks near `hints`. */
export async function searchBatch(
  request: ProposalRequest,
  axes: readonly Axis[],
  surrogate: Surrogate,
  count: number,
  hints: readonly Site[] = [],
): Promise<Prospect[]> {
  const isNew = (site: Site): boolean => !request.state.seen.has(keyOf(request, axes, site));
  const rate = (items: readonly Omit<Prospect, 'worth'>[]): Prospect[] =>
    items.map(({ site, parents }) => ({ site, parents, worth: surrogate.worth(site) }));
  const pool = rate(
    await keeping(request, axes, [
      ...startsFor(request, axes),
      ...hints.map((site) => ({ site: moved(axes, site, 0.05, request.random), parents: [] })),
    ]),
  );

  const passes = request.state.problem.constraints.length > 0 ? CONSTRAINED_PASSES : 1;
  const climbs = Math.max(1, Math.min(CLIMBS, Math.floor((3 * CLIMBS) / (count * passes))));
  for (let pass = 0; pass < passes; pass++) {
    const trail: Prospect[] = [];
    let rest = surrogate;
    for (let slot = 0; slot < count; slot++) {
      const found = bestOf(pool, rest, climbs, isNew).flatMap((start) => climb(request, axes, rest, start));
      const summit = found.sort(byWorth).find(({ site }) => isNew(site));
      if (!summit) break;
      trail.push(...found);
      if (slot + 1 < count) rest = rest.expecting(summit.site);
    }
    pool.push(...rate(await keeping(request, axes, trail)));
  }

  const batch = new Map<string, Prospect>();
  const isOpen = (site: Site): boolean => isNew(site) && !batch.has(keyOf(request, axes, site));
  for (let rest = surrogate; batch.size < count;) {
    const [best] = bestOf(pool, rest, 1, isOpen);
    if (!best) break;
    batch.set(keyOf(request, axes, best.site), best);
    if (batch.size < count) rest = rest.expecting(best.site);
  }
  return [...batch.values()];
}

function startsFor({ state, random }: ProposalRequest, axes: readonly Axis[]): Omit<Prospect, 'worth'>[] {
  const members = sample(state.front, NEARBY_STARTS, random).map(({ id, config }) => ({
    id,
    site: siteOf(axes, config),
  }));
  const nearby = Array.from({ length: NEARBY_STARTS }, (_, index) => {
    const one = members[index % members.length]!;
    const other = members[Math.floor(random() * members.length)]!;
    return one !== other && random() < 0.3
      ? { site: blended(axes, one.site, other.site, random), parents: [one.id, other.id] }
      : { site: moved(axes, one.site, 0.02 + 0.5 * random() * random(), random), parents: [one.id] };
  });
  const anywhere = Array.from({ length: RANDOM_STARTS }, () => ({
    site: randomSite(axes, random),
    parents: [],
  }));
  return [...nearby, ...anywhere];
}

function byWorth(a: Prospect, b: Prospect): number {
  return b.worth - a.worth;
}

/** Rates the pool afresh from the top, and stops where even the old worth is too low to matter. */
function bestOf(
  pool: readonly Prospect[],
  surrogate: Surrogate,
  count: number,
  allowed: (site: Site) => boolean,
): Prospect[] {
  let best: Prospect[] = [];
  for (const prospect of pool.toSorted(byWorth)) {
    const toBeat = best[count - 1]?.worth ?? -1;
    if (prospect.worth <= toBeat) break;
    const worth = surrogate.worth(prospect.site, toBeat);
    if (worth > toBeat && allowed(prospect.site))
      best = [...best, { ...prospect, worth }].sort(byWorth).slice(0, count);
  }
  return best;
}

/** The start and every step up from it. The reach grows with each success and shrinks with each miss. */
function climb(
  { random }: ProposalRequest,
  axes: readonly Axis[],
  surrogate: Surrogate,
  start: Prospect,
): Prospect[] {
  const trail = [start];
  let { site, worth } = start;
  let reach = 0.15;
  for (let step = 0; step < STEPS + 5 * Math.min(20, axes.length); step++) {
    const next = moved(axes, site, random() < 0.15 ? 0.4 : reach, random);
    const nextWorth = surrogate.worth(next, worth);
    reach = nextWorth > worth ? Math.min(0.4, reach * 1.4) : reach * 0.92;
    if (!(nextWorth > worth)) continue;
    [site, worth] = [next, nextWorth];
    trail.push({ site, worth, parents: start.parents });
  }
  return trail;
}
