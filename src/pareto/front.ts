import { bisect } from '../base/bisect';
import { covers, dominates, type Point } from './dominance';
import { mostBalanced, preferReaching } from './minimax';

export interface Entry {
  readonly id: number;
  readonly point: Point;
}

/** Results arrive in any order, so of two equal points the lower id wins, and not the earlier arrival. */
export function beats(one: Entry, other: Entry): boolean {
  return (one.id < other.id ? covers : dominates)(one.point, other.point);
}

/** A front that is kept up to date as entries arrive. With two objectives, an entry costs a binary search. */
export class Front<Member extends Entry> {
  /** Ascending by id. The list changes in place. */
  readonly members: Member[];
  /** With two objectives, the members ascending in the first and so descending in the second. Otherwise empty. */
  private readonly staircase: Member[];
  /** Each member as it joined, and again as it left. */
  private readonly changes: Member[];

  /** `members` must be a front already, ascending by id. */
  constructor(members: readonly Member[] = []) {
    this.members = [...members];
    this.changes = [...members];
    this.staircase = members.filter(hasTwoObjectives).sort((a, b) => a.point[0]! - b.point[0]!);
  }

  /** At least the members that cover the entry, that it covers, or that bound the hypervolume which it adds. */
  neighboursOf(entry: Entry): readonly Member[] {
    if (!hasTwoObjectives(entry)) return this.members;
    const { from, to } = this.coveredSteps(entry);
    return this.staircase.slice(Math.max(0, from - 1), Math.max(from, to) + 1);
  }

  /** A member that keeps the entry off the front, if there is one. */
  winnerOver(entry: Entry): Member | undefined {
    return this.neighboursOf(entry).findLast((member) => beats(member, entry));
  }

  /** Adds an entry that no member beats, and gives the members that it displaces. */
  add(newcomer: Member): Member[] {
    const displaced = this.neighboursOf(newcomer).filter(({ point }) => covers(newcomer.point, point));
    for (const member of displaced) this.remove(member);
    this.members.splice(this.positionOf(newcomer), 0, newcomer);
    if (hasTwoObjectives(newcomer)) this.staircase.splice(this.coveredSteps(newcomer).from, 0, newcomer);
    this.changes.push(newcomer);
    return displaced;
  }

  remove(member: Member): void {
    this.members.splice(this.positionOf(member), 1);
    if (hasTwoObjectives(member)) this.staircase.splice(this.coveredSteps(member).from, 1);
    this.changes.push(member);
  }

  has(member: Member): boolean {
    return this.members[this.positionOf(member)] === member;
  }

  /** The front as it is now. It copies nothing, so a run can keep one for each of its generations. */
  snapshot(reference: Point | null = null): FrontSnapshot<Member> {
    const { members, changes } = this;
    const { length } = members;
    const changeCount = changes.length;
    const middle = this.middleSteps(reference);
    let listed: readonly Member[] | undefined;
    let balanced: Member | null | undefined;
    const list = (): readonly Member[] => (listed ??= membersAfter(changes.slice(0, changeCount)));
    return {
      size: length,
      members: list,
      mostBalanced: () =>
        (balanced ??= mostBalanced(middle.length > 0 ? middle : preferReaching(list(), reference))),
    };
  }

  /**
   * The one or two steps in the middle of those that reach the reference point, or of all if none does. On a
   * staircase one rank rises as the other falls, so the most balanced member is among them.
   */
  private middleSteps(reference: Point | null): Member[] {
    const { staircase } = this;
    const [across = Infinity, up = Infinity] = reference ?? [];
    const first = bisect(staircase, ({ point }) => point[1]! > up);
    const end = bisect(staircase, ({ point }) => point[0]! <= across);
    const ends = first < end ? first + end : staircase.length;
    return staircase.slice((ends - 1) >> 1, (ends >> 1) + 1).sort(byId);
  }

  private positionOf({ id }: Entry): number {
    return bisect(this.members, (member) => member.id < id);
  }

  private coveredSteps({ point }: Entry): { from: number; to: number } {
    return {
      from: bisect(this.staircase, (member) => member.point[0]! < point[0]!),
      to: bisect(this.staircase, (member) => member.point[1]! >= point[1]!),
    };
  }
}

/** A front as it once stood. Its functions work out their answer at the first call, and keep it. */
export interface FrontSnapshot<Member> {
  readonly size: number;
  /** Ascending by id. */
  readonly members: () => readonly Member[];
  /** Among the members that reach the reference point, if any does. */
  readonly mostBalanced: () => Member | null;
}

function membersAfter<Member extends Entry>(changes: readonly Member[]): Member[] {
  const members = new Set<Member>();
  for (const member of changes) if (!members.delete(member)) members.add(member);
  return [...members].sort(byId);
}

const byId = (a: Entry, b: Entry): number => a.id - b.id;
const hasTwoObjectives = ({ point }: Entry): boolean => point.length === 2;
