import { isAsync } from '../../../../../engine/pacing';
import { bullets, section, sections } from '../../../../../models/text/layout';
import { isFailed } from '../../../../../run/candidate';
import { latestFailures, pendingIn } from '../../../../../run/state/candidates';
import { candidatesIn, lastRound } from '../../../../../run/state/generations';
import type { RunState } from '../../../../../run/state/state';
import { showConfig, showFailed } from './evidence';

const FAILURES_SHOWN = 8;
const REPEATS_SHOWN = 8;

export function wentWrong(state: RunState): boolean {
  return faultSections(state) !== '';
}

export function lastRoundSections(state: RunState): string {
  const pending = pendingIn(state)
    .slice(-REPEATS_SHOWN)
    .map(({ config }) => showConfig(config, 2000));
  return sections(section('Being measured now (propose others)', bullets(pending)), faultSections(state));
}

/** What went wrong in the last round: its failures, what it repeated, or why its reply could not be read. */
function faultSections(state: RunState): string {
  const round = lastRound(state);
  if (!round) return '';
  // In an asynchronous run the last round has no results yet.
  const recent = isAsync(state) ? latestFailures(state, FAILURES_SHOWN) : candidatesIn(state, [round]);
  const failures = recent.filter(isFailed).slice(0, FAILURES_SHOWN);
  const shown = failures.map((one) => showFailed(one, { withInsight: state.settings.failureInsights }));
  const repeats = round.repeats.map(
    ({ config, of }) =>
      `${showConfig(config, 2000)} is the same as ${of === null ? 'the example' : `candidate ${of}`}`,
  );
  return sections(
    section(isAsync(state) ? 'The latest failures' : 'Failures in the last round', shown.join('\n')),
    section(
      'Duplicates in the last round (already tried, so they were thrown away)',
      bullets([...new Set(repeats)].slice(0, REPEATS_SHOWN)),
    ),
    section(
      'Your last reply could not be read',
      round.unreadable ? `${round.unreadable} Send the JSON object alone, and keep each reason short.` : '',
    ),
  );
}
