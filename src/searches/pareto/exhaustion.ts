import { canonicalKey } from '../../base/json';
import { memoise } from '../../base/memoise';
import { randomFrom } from '../../numeric/random';
import type { Config } from '../../problem/schema';
import { allConfigs, randomConfig } from '../../problem/space';
import type { ParetoContext } from './context';
import { spaceOf } from './state/guidance';
import { guidanceOf, type Guidance } from './state/state';

const CHUNK = 256;
const DRAWS = 4;

/** The index of the unseen config that the last check found. The configs before it are seen or infeasible, and stay so until the user steers. */
const cursorOf = memoise<
  ParetoContext,
  [configs: readonly Config[], guidance: Guidance],
  { at: number | null }
>(() => ({
  at: null,
}));

/** Whether every config that keeps the constraints has been seen. It is false for a space that is too large to list. */
export async function isSpaceUsedUp(context: ParetoContext): Promise<boolean> {
  const { state, checkConstraints, signal } = context;
  // Listing a large space is slow, and a few draws usually find a config that is left.
  const space = spaceOf(state);
  if (state.problem.constraints.length === 0) {
    const random = randomFrom('exhaustion', state.seen.size);
    for (let draw = 0; draw < DRAWS; draw++)
      if (!state.seen.has(canonicalKey(randomConfig(space, random)))) return false;
  }

  const configs = allConfigs(space);
  if (!configs) return false;
  const cursor = cursorOf(context, configs, guidanceOf(state));
  const known = cursor.at === null ? undefined : configs[cursor.at];
  if (known && !state.seen.has(canonicalKey(known))) return false;

  for (let start = cursor.at ?? 0; start < configs.length; start += CHUNK) {
    const unseen = configs
      .slice(start, start + CHUNK)
      .filter((config) => !state.seen.has(canonicalKey(config)));
    const open = unseen[(await checkConstraints(unseen, signal)).indexOf(null)];
    if (open) {
      cursor.at = configs.indexOf(open, start);
      return false;
    }
  }
  return true;
}
