import { canonicalKey } from '../../../../base/json';
import { faultsIn, normaliseConfig } from '../../../../problem/config';
import type { Proposal } from '../../../../run/candidate';
import type { RunState } from '../../../../run/state/state';
import { spaceOf } from '../../state/guidance';
import { reasonFor } from '../builtin/reasons';
import type { ScoredSite } from '../builtin/search';
import { siteOf, type Axis, type Site } from '../builtin/surrogate/encoding';
import type { Surrogate } from '../builtin/surrogate/surrogate';
import type { ProposalRequest } from '../proposer';
import { isTrusted, requiredShareFor } from './trust';

export const NO_ROOM_IN_OPENING =
  'The other early measurements go to configs that are spread over the space.';

/** A model's candidate that could be measured. */
interface Offer {
  readonly proposal: Proposal;
  readonly site: Site;
}

interface Terms {
  readonly trust: number;
  /** So many offers need only a part of the surrogate's own expected gain. Any more need all of it. */
  readonly quota: number;
  /** The most that the generation takes. */
  readonly room: number;
  /** The surrogate has too few results to rank the offers of a model that has done well. */
  readonly isOpening: boolean;
}

/** Chooses the offers to measure. `rivals` are the surrogate's own best, and `rest` has taken the chosen ones in. */
export function screen(
  state: RunState,
  offers: readonly Offer[],
  surrogate: Surrogate,
  rivals: readonly ScoredSite[],
  { trust, quota, room, isOpening }: Terms,
): { chosen: Proposal[]; passedOver: Proposal[]; rest: Surrogate } {
  const chosen: Proposal[] = [];
  let [rest, open] = [surrogate, offers];
  const bestOwnGain = (): number => Math.max(0, ...rivals.map(({ site }) => rest.acquisition(site)));
  // The surrogate underrates what it has not seen, so a trusted model's first choices are measured whatever it expects.
  const unquestioned = isTrusted(trust) ? (isOpening ? quota : Math.ceil(quota / 2)) : 0;
  while (chosen.length < (isOpening ? Math.min(room, quota) : room) && open[0]) {
    let [next] = open;
    if (chosen.length >= unquestioned) {
      const gains = open.map(({ site }) => rest.acquisition(site));
      const most = Math.max(...gains);
      if (most < bestOwnGain() * (chosen.length < quota ? requiredShareFor(trust) : 1)) break;
      next = open[gains.indexOf(most)] ?? next;
    }
    chosen.push(next.proposal);
    [rest, open] = [rest.assuming(next.site), open.filter((offer) => offer !== next)];
  }

  const needed = bestOwnGain();
  const passedOver = open.map(({ proposal, site }): Proposal => {
    if (isOpening && chosen.length >= Math.min(room, quota))
      return { ...proposal, screened: NO_ROOM_IN_OPENING };
    const percent = Math.floor((100 * rest.acquisition(site)) / needed);
    const gain =
      percent >= 100 || Number.isNaN(percent)
        ? 'The generation was full.'
        : `Its expected gain is ${percent || 'under 1'}% of that of the surrogate's own best.`;
    return {
      ...proposal,
      screened: `${reasonFor(state.problem.objectives, surrogate.forecast(site))} ${gain}`,
    };
  });
  return { chosen, passedOver, rest };
}

/** Sets apart the proposals that are out of range, break a constraint or are known. Admission refuses those for free. */
export async function splitByFitness(
  { state, keepConstraints }: ProposalRequest,
  axes: readonly Axis[],
  proposals: readonly Proposal[],
): Promise<{ offers: Offer[]; unfit: Proposal[] }> {
  const { parameters } = state.problem;
  const distinct = new Map(
    proposals.map((given) => {
      const proposal = { ...given, config: normaliseConfig(parameters, given.config) };
      return [canonicalKey(proposal.config), proposal];
    }),
  );
  const sound = [...distinct].flatMap(([key, proposal]) =>
    state.seen.has(key) || faultsIn(spaceOf(state), proposal.config).length > 0 ? [] : proposal,
  );
  const kept = await keepConstraints(sound.map(({ config }) => config));
  const fit = sound.filter((_, index) => kept[index]);
  return {
    offers: fit.map((proposal) => ({ proposal, site: siteOf(axes, proposal.config) })),
    unfit: [...distinct.values()].filter((proposal) => !fit.includes(proposal)),
  };
}
