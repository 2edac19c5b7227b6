import { asText } from '../../base/json';
import { shorten } from '../../base/wording';
import { describeMisses } from '../../problem/requirements';
import { numbersOf, type ValidCandidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { formatNumber } from '../controls/format';

/** A candidate in one line. The limits that it misses come first, since they would decide a verdict. */
export function describeRival(state: RunState, rival: ValidCandidate, configLength: number): string {
  const { id, author, objectives, config, outdated } = rival;
  const misses = describeMisses(state.problem.requirements ?? [], numbersOf(rival));
  const marks = [
    author === 'seed' ? 'seed' : state.front.some((member) => member.id === id) && 'front',
    outdated && 'outdated',
    misses && `misses ${misses}`,
  ].filter(Boolean);
  const results = Object.entries(objectives).map(([name, value]) => `${name} ${formatNumber(value)}`);
  const values = Object.entries(config).map(([name, value]) => `${name}=${asText(value)}`);
  const name = `Candidate ${id}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`;
  return `${name}: ${results.join(', ')} · ${shorten(values.join(' '), configLength)}`;
}
