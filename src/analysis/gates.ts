import { counted } from '../base/wording';
import { describeLimits } from '../problem/objectives';
import type { Problem } from '../problem/schema';
import { seedsOf } from '../problem/space';
import { isEligible, isOutdated, isValid } from '../run/candidate';
import { targetReached } from '../run/limits/goals';
import type { Settings } from '../run/settings/settings';
import type { RunState } from '../run/state/state';
import { searchFor } from '../searches/table';
import { compareWithSeeds, describeSeeds } from './seeds';

/** Something that a person may demand of a run's result, as a gate in CI. */
interface Gate {
  /** Why no run of this problem with these settings could pass, or null. */
  readonly objection: (problem: Problem, settings: Settings) => string | null;
  /** Why the run does not pass, or null if it does. */
  readonly shortfall: (state: RunState) => string | null;
}

export const GATES = {
  valid: { objection: () => null, shortfall: withoutValid },
  target: {
    objection: (_problem, { targets }) => (targets ? null : 'The run has no target. Give one with --target.'),
    shortfall: (state) =>
      targetReached(state)
        ? null
        : (withoutValid(state) ??
          `No candidate reached the target: ${describeLimits(state.problem.objectives, state.settings.targets ?? {})}.`),
  },
  better: {
    objection: (problem, settings) =>
      seedsOf(problem).length === 0
        ? 'The problem has no seed to beat. List the config that you use today under "seeds".'
        : (searchFor(problem).objectionToConfirming?.(problem, settings) ?? null),
    shortfall: withoutGain,
  },
} satisfies Record<string, Gate>;

export type GateName = keyof typeof GATES;

function withoutValid({ candidates, failed }: RunState): string | null {
  if (candidates.some(isEligible)) return null;
  if (candidates.some((one) => isValid(one) && !one.outdated)) return 'No candidate meets the requirements.';
  if (candidates.some(isOutdated)) return 'No candidate is valid under the present set-up.';
  return `No candidate is valid${failed.length > 0 ? `: ${counted(failed.length, 'candidate')} failed` : ''}.`;
}

function withoutGain(state: RunState): string | null {
  const search = searchFor(state.problem);
  if (!search.beatsSeed) {
    if (compareWithSeeds(state)?.beaten) return null;
    return describeSeeds(state) ?? 'The seed has no valid result to compare with.';
  }
  if (search.beatsSeed(state)) return null;
  const verdict = search.describeVerdict?.(state);
  return verdict ? `${verdict.headline}. ${verdict.text}` : 'The run has no verdict on its best candidate.';
}
