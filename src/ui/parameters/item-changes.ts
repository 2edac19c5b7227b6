import { diffArrays } from 'diff';
import type { Json } from '../../base/json';

export interface ItemChanges {
  readonly cameIn: readonly Json[];
  readonly left: readonly Json[];
  /** The fewest items that must be moved to turn one order into the other. Places count from 1. */
  readonly moved: readonly { readonly item: Json; readonly from: number; readonly to: number }[];
}

/** How one value of a permutation or a subset differs from another. */
export function itemChanges(before: readonly Json[], after: readonly Json[]): ItemChanges {
  const [had, has] = [new Set(before), new Set(after)];
  const parts = diffArrays(
    before.filter((item) => has.has(item)),
    after.filter((item) => had.has(item)),
  );
  return {
    cameIn: after.filter((item) => !had.has(item)),
    left: before.filter((item) => !has.has(item)),
    moved: parts
      .flatMap(({ added, value }) => (added ? value : []))
      .map((item) => ({ item, from: before.indexOf(item) + 1, to: after.indexOf(item) + 1 })),
  };
}
