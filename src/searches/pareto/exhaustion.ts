import { canonicalKey } from '../../base/json';
import type { Config } from '../../problem/schema';
import { allConfigs } from '../../problem/space';
import type { ParetoContext } from './context';
import { spaceOf } from './state/guidance';

const CHUNK = 256;

/** Where the last look found an open config. Those before it are seen or infeasible, and stay so. */
const cursors = new WeakMap<ParetoContext, { readonly configs: readonly Config[]; readonly at: number }>();

/** Whether every config that keeps the constraints has been seen. Never for a space too large to list. */
export async function isSpaceUsedUp(context: ParetoContext): Promise<boolean> {
  const { state, checkConstraints, signal } = context;
  const configs = allConfigs(spaceOf(state));
  if (!configs) return false;
  const last = cursors.get(context);
  const cursor = last?.configs === configs ? last.at : undefined;
  const known = cursor === undefined ? undefined : configs[cursor];
  if (known && !state.seen.has(canonicalKey(known))) return false;

  for (let start = cursor ?? 0; start < configs.length; start += CHUNK) {
    const unseen = configs
      .slice(start, start + CHUNK)
      .filter((config) => !state.seen.has(canonicalKey(config)));
    const open = unseen[(await checkConstraints(unseen, signal)).indexOf(null)];
    if (open) {
      cursors.set(context, { configs, at: configs.indexOf(open, start) });
      return false;
    }
  }
  return true;
}
