import { candidatesIn, isFailed, lastRound, type RunState } from '../../../run/state';
import { showConfig, showFailed } from './evidence';
import { bullets, section, sections } from './layout';

const FAILURES_SHOWN = 8;
const REPEATS_SHOWN = 8;

export function wentWrong(state: RunState): boolean {
  return lastRoundSections(state) !== '';
}

/** What went wrong in the last round: its failures, what it repeated, or why its reply could not be read. */
export function lastRoundSections(state: RunState): string {
  const round = lastRound(state);
  if (!round) return '';
  const failures = candidatesIn(state, [round]).filter(isFailed).slice(0, FAILURES_SHOWN);
  const repeats = round.repeats.map(
    ({ config, of }) =>
      `${showConfig(config, 2000)} is the same as ${of === null ? 'the example' : `candidate ${of}`}`,
  );
  return sections(
    section(
      'Failures in the last round',
      failures
        .map((failure) => showFailed(failure, { withInsight: state.settings.failureInsights }))
        .join('\n'),
    ),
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
