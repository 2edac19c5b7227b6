import { covers, dominates } from '../../pareto/dominance';
import { isValid, type ValidCandidate } from '../candidate';
import type { Draft } from './draft';

/**
 * Each valid candidate off the front is listed under one that beats it, so that when a result is withdrawn
 * only those under it need another look. Most runs never withdraw one, so the lists are made at first need.
 */
const beatenLists = new WeakMap<Draft, Map<number, ValidCandidate[]>>();

/** Results arrive in any order, so a tie goes to the lower id and not to the earlier arrival. */
function beats(one: ValidCandidate, other: ValidCandidate): boolean {
  return (one.id < other.id ? covers : dominates)(one.point, other.point);
}

export function enterFront(draft: Draft, newcomer: ValidCandidate): void {
  const { front } = draft;
  const { id, point } = newcomer;
  const winner = front.findLast((member) => beats(member, newcomer));
  if (winner) {
    listUnder(draft, winner, newcomer);
    return;
  }
  draft.front = front.filter((member) => {
    const beaten = covers(point, member.point);
    if (beaten) listUnder(draft, newcomer, member);
    return !beaten;
  });
  draft.front.splice(draft.front.findLastIndex((member) => member.id < id) + 1, 0, newcomer);
}

/** Takes out candidates that are no longer valid, and brings back those that only they had beaten. */
export function leaveFront(draft: Draft, ids: readonly number[]): void {
  const lists = beatenLists.get(draft);
  if (!lists) {
    beatenLists.set(draft, new Map());
    draft.front = [];
    for (const candidate of draft.candidates) if (isValid(candidate)) enterFront(draft, candidate);
    return;
  }
  const isCurrent = (candidate: ValidCandidate): boolean => draft.candidates[candidate.id - 1] === candidate;
  const freed = ids.flatMap((id) => lists.get(id) ?? []).filter(isCurrent);
  for (const id of ids) lists.delete(id);
  draft.front = draft.front.filter(isCurrent);
  for (const candidate of knockOut(draft, freed)) enterFront(draft, candidate);
}

/** Pairs candidates off while that thins them out. As in a pairing heap, it keeps any one list from staying long. */
function knockOut(draft: Draft, field: readonly ValidCandidate[]): readonly ValidCandidate[] {
  const left: ValidCandidate[] = [];
  for (const [index, candidate] of field.entries()) {
    const rival = index % 2 === 1 ? left.at(-1) : undefined;
    if (rival && beats(rival, candidate)) {
      listUnder(draft, rival, candidate);
    } else if (rival && beats(candidate, rival)) {
      listUnder(draft, candidate, rival);
      left[left.length - 1] = candidate;
    } else {
      left.push(candidate);
    }
  }
  return left.length < field.length * 0.9 ? knockOut(draft, left) : left;
}

function listUnder(draft: Draft, winner: ValidCandidate, loser: ValidCandidate): void {
  const lists = beatenLists.get(draft);
  const list = lists?.get(winner.id);
  if (list) list.push(loser);
  else lists?.set(winner.id, [loser]);
}
