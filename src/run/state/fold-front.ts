import { memoise } from '../../base/memoise';
import { beats, Front } from '../../pareto/front';
import { isEligible, type ValidCandidate } from '../candidate';
import type { Draft } from './draft';

interface FrontIndex {
  front: Front<ValidCandidate>;
  /**
   * Each valid candidate off the front, under the id of one that beats it. When a result is withdrawn, only
   * those under it need another look. Most runs never withdraw one, so the lists are made at first need.
   */
  losers?: Map<number, ValidCandidate[]>;
}

/** Only this file changes a draft's front, so the index stays in step with it. A snapshot needs no index. */
const indexOf = memoise((draft: Draft): FrontIndex => ({ front: new Front(draft.front) }));

export function enterFront(draft: Draft, newcomer: ValidCandidate): void {
  const index = indexOf(draft);
  const winner = index.front.winnerOver(newcomer);
  if (winner) listUnder(index, winner, newcomer);
  else for (const displaced of index.front.add(newcomer)) listUnder(index, newcomer, displaced);
  draft.front = index.front.members;
}

/** Empties the front, for when the objectives change. The next `refreshFront` lets every candidate enter again. */
export function clearFront(draft: Draft): void {
  Object.assign(indexOf(draft), { front: new Front([]), losers: undefined });
  draft.front = [];
}

/** Mends the front after these candidates changed or lost their results. Those that only they had beaten come back. */
export function refreshFront(draft: Draft, ids: readonly number[]): void {
  const index = indexOf(draft);
  const { front, losers } = index;
  const isCurrent = (candidate: ValidCandidate): boolean => draft.candidates[candidate.id - 1] === candidate;
  // Without the lists, every eligible candidate off the front enters again, which makes the lists.
  const freed = losers
    ? [
        ...ids.flatMap((id) => draft.candidates[id - 1] ?? []).filter(isEligible),
        ...ids.flatMap((id) => losers.get(id) ?? []).filter(isCurrent),
      ]
    : draft.candidates.filter(isEligible).filter((candidate) => !front.has(candidate));
  index.losers ??= new Map();
  for (const id of ids) index.losers.delete(id);
  for (const member of front.members.filter((one) => !isCurrent(one))) front.remove(member);
  draft.front = front.members;
  for (const candidate of pairOff(index, freed)) enterFront(draft, candidate);
}

/**
 * Compares the candidates in pairs and lists each loser under its winner, for as long as that thins them out.
 * As in a pairing heap, this keeps any one list from staying long.
 */
function pairOff(index: FrontIndex, candidates: readonly ValidCandidate[]): readonly ValidCandidate[] {
  const left: ValidCandidate[] = [];
  for (const [position, candidate] of candidates.entries()) {
    const rival = position % 2 === 1 ? left.at(-1) : undefined;
    if (rival && beats(rival, candidate)) {
      listUnder(index, rival, candidate);
    } else if (rival && beats(candidate, rival)) {
      listUnder(index, candidate, rival);
      left[left.length - 1] = candidate;
    } else {
      left.push(candidate);
    }
  }
  return left.length < candidates.length * 0.9 ? pairOff(index, left) : left;
}

function listUnder({ losers }: FrontIndex, winner: ValidCandidate, loser: ValidCandidate): void {
  const list = losers?.get(winner.id);
  if (list) list.push(loser);
  else losers?.set(winner.id, [loser]);
}
