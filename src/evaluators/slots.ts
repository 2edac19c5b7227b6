const taken = new Set<number>();

/** Gives the work the lowest number from 0 that no other running evaluation of this process has, such as for a GPU. */
export async function inSlot<Result>(work: (slot: number) => Result | Promise<Result>): Promise<Result> {
  let slot = 0;
  while (taken.has(slot)) slot++;
  taken.add(slot);
  try {
    return await work(slot);
  } finally {
    taken.delete(slot);
  }
}
