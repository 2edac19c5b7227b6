import { canonicalKey } from '../../../base/json';
import { sample } from '../../../numeric/random';
import type { Config } from '../../../problem/schema';
import { allConfigs, randomConfig } from '../../../problem/space';
import { spaceOf } from '../state/guidance';
import type { ProposalRequest } from './proposer';

const DRAWS = [2, 32, 512, 4096];

/**
 * Up to `count` random configs that the run has not seen and that keep the constraints. If none is found,
 * it gives one that breaks them, so that the person sees why, and nothing once the space is used up.
 */
export async function drawUnseen(request: ProposalRequest, count: number): Promise<Config[]> {
  const { state, random, keepConstraints } = request;
  const parameters = spaceOf(state);
  const tried = new Set<string>();
  const found: Config[] = [];
  let refused: Config | undefined;

  const consider = async (configs: readonly Config[]): Promise<void> => {
    const fresh = configs.filter((config) => {
      const key = canonicalKey(config);
      return !state.seen.has(key) && !tried.has(key) && tried.add(key);
    });
    const kept = await keepConstraints(fresh);
    fresh.forEach((config, index) => {
      if (kept[index]) found.push(config);
      else refused ??= config;
    });
  };

  for (const draws of DRAWS) {
    await consider(
      Array.from({ length: Math.max(draws, 2 * count) }, () =>
        randomConfig(parameters, random, state.problem.constraints),
      ),
    );
    if (found.length >= count) return found.slice(0, count);
  }
  await consider(sample(allConfigs(parameters) ?? [], Infinity, random));
  return found.length === 0 && refused ? [refused] : found.slice(0, count);
}
