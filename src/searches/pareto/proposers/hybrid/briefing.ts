import { shorten } from '../../../../base/wording';
import { bullets, section, sections } from '../../../../models/text/layout';
import type { Proposal } from '../../../../run/candidate';
import { candidatesIn } from '../../../../run/state/generations';
import type { RunState } from '../../../../run/state/state';
import { writeGuide } from '../builtin/insights/failures';
import { analysePerformance } from '../builtin/insights/performance';
import { showConfig } from '../model/prompts/evidence';

const SCREENED_SHOWN = 5;
const LONGEST_TEXT = 2500;

/** What the surrogate has learnt, for the model. `picks` are what it would measure next by itself. */
export function briefingFor(state: RunState, picks: readonly Proposal[]): string {
  const recent = candidatesIn(state, state.generations.at(-1)?.rounds ?? []);
  const screened = recent.filter((candidate) => candidate.screened !== undefined).slice(-SCREENED_SHOWN);
  const findings = [analysePerformance(state), state.failed.length > 0 && writeGuide(state)];
  return sections(
    section(
      'What a statistical surrogate has computed from the results',
      findings.flatMap((text) => (text ? shorten(text, LONGEST_TEXT) : [])).join('\n'),
    ),
    section(
      'What the surrogate would measure next (it covers these itself, so offer what only knowledge of the subject can)',
      bullets(
        picks.slice(0, SCREENED_SHOWN).map(({ config, reason }) => `${showConfig(config, 2000)} ${reason}`),
      ),
    ),
    section(
      'Your last candidates that the surrogate passed over',
      bullets(screened.map(({ config, screened: why }) => `${showConfig(config, 2000)} ${why}`)),
    ),
  );
}
