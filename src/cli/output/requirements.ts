import { describeNearest, nearestIn } from '../../analysis/requirements';
import type { RunResult } from '../../analysis/result';
import { own } from '../../base/json';
import { counted, rounded } from '../../base/wording';
import { combined, describeMargin, describeRequirement } from '../../problem/requirements';
import type { RunState } from '../../run/state/state';

/** What stands in the front's place if no candidate meets the requirements. Null if there is no nearest candidate. */
export function nearestLines(state: RunState): string | null {
  const nearest = nearestIn(state);
  if (!nearest) return null;
  const objectives = Object.entries(nearest.objectives).map(
    ([name, value]) => `${name} ${rounded(value, 5)}`,
  );
  return `${describeNearest(state, nearest)}\nIt has ${objectives.join(', ')}, with ${JSON.stringify(nearest.config)}`;
}

/** For each requirement, how many candidates miss it and by how much, and how the best stands to it. */
export function requirementLines({ requirements, candidates, best }: RunResult): string {
  const chosen = best === null ? undefined : candidates[best - 1];
  const lines = combined(requirements).map((requirement) => {
    const misses = candidates.map(({ missedBy }) => own(missedBy, requirement.name));
    const sizes = misses.filter((miss) => typeof miss === 'number').sort((a, b) => a - b);
    const unreported = misses.filter((miss) => miss === null).length;
    const ends = new Set([...sizes.slice(0, 1), ...sizes.slice(-1)].map((size) => rounded(size, 3)));
    const facts = [
      sizes.length > 0 && `Missed by ${counted(sizes.length, 'candidate')} (by ${[...ends].join(' to ')}).`,
      unreported > 0 && `Not reported for ${counted(unreported, 'candidate')}.`,
      sizes.length + unreported === 0 && 'No candidate misses it.',
      chosen && `For the best, ${describeMargin(requirement, { ...chosen.metrics, ...chosen.objectives })}.`,
    ];
    return `  ${describeRequirement(requirement)}: ${facts.filter(Boolean).join(' ')}`;
  });
  return lines.length > 0 ? ['Requirements:', ...lines].join('\n') : '';
}
