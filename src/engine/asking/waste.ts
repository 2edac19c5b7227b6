/** So many paid calls in a row with nothing usable pause a run. */
export const MOST_WASTED = 3;

/** Counts the calls in a row that gave nothing usable, in each series of calls. A resumed run counts from zero. */
export class WasteCount {
  private readonly streaks = new Map<string, { readonly count: number; readonly lastBegun: number }>();

  noteUse(series: string): void {
    this.streaks.delete(series);
  }

  /**
   * Returns whether the run must pause. `lastBegun` is the id of the run's latest call. A call that was in flight
   * beside a wasted one could not profit from its lesson, so it does not count if it can be asked with more room.
   */
  noteWaste(series: string, call: number, lastBegun: number, hasMoreRoom: boolean): boolean {
    const streak = this.streaks.get(series) ?? { count: 0, lastBegun: 0 };
    if (hasMoreRoom && call <= streak.lastBegun) return false;
    this.streaks.set(series, { count: streak.count + 1, lastBegun });
    return streak.count + 1 >= MOST_WASTED;
  }
}
