import { canonicalKey } from '../../../../../base/json';
import { shorten } from '../../../../../base/wording';
import { bullets, section, sections } from '../../../../../models/text/layout';
import { firstOutside } from '../../../../../problem/narrowing';
import { authorGroupOf, isFailed, type Candidate } from '../../../../../run/candidate';
import { candidatesIn } from '../../../../../run/state/generations';
import type { RunState } from '../../../../../run/state/state';
import { roundsWithCalls } from '../../../calls';
import { guidanceOf } from '../../../state/state';
import { showConfig } from './evidence';
import { outcomeOf } from './results';

const CALLS_SHOWN = 5;
const REASONS_SHOWN = 16;
const REASON_LENGTH = 240;
const UNMEASURED_SHOWN = 6;

/** The model's own earlier candidates with their reasons, and what became of them and of its last reply. */
export function trackRecordSections(state: RunState): string {
  const rounds = roundsWithCalls(state, CALLS_SHOWN);
  const last = rounds.at(-1);
  if (!last) return '';
  const tried = rounds
    .flatMap((round) => candidatesIn(state, [round]))
    .filter((candidate) => isOwn(candidate) && candidate.status !== 'dropped' && candidate.reason)
    .slice(-REASONS_SHOWN)
    .map(
      (candidate) =>
        `${candidate.id}: ${reasonOf(candidate)} → ${isFailed(candidate) ? 'failed' : outcomeOf(state, candidate)}`,
    );
  // A config that was declined, or has been measured since, counts as seen.
  const passedOver = candidatesIn(state, [last])
    .filter((candidate) => isOwn(candidate) && !state.seen.has(canonicalKey(candidate.config)))
    .filter(({ config }) => firstOutside(config, guidanceOf(state).narrowings) === undefined)
    .slice(0, UNMEASURED_SHOWN)
    .map(({ config, screened }) => `${showConfig(config, 2000)} ${screened ?? ''}`);
  const repeats = last.repeats.map(
    ({ config, of }) =>
      `${showConfig(config, 2000)} is the same as ${of === null ? 'the example' : `candidate ${of}`}`,
  );
  return sections(
    section('Your reasons for earlier candidates, and where each stands now', bullets(tried)),
    section(
      'Candidates of your last reply that were passed over (you may propose one again if you still believe in it)',
      bullets(passedOver),
    ),
    section(
      'Duplicates in your last reply (already tried, so they were thrown away)',
      bullets([...new Set(repeats)].slice(0, UNMEASURED_SHOWN)),
    ),
    section(
      'Your last reply could not be read',
      last.unreadable ? `${last.unreadable} Send the JSON object alone, and keep each sentence short.` : '',
    ),
  );
}

function isOwn({ author }: Candidate): boolean {
  return authorGroupOf(author) === 'model';
}

function reasonOf({ reason }: Candidate): string {
  return shorten((reason ?? '').replace(/\s+/g, ' '), REASON_LENGTH);
}
