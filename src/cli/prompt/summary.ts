import { componentsIn, lengthOf } from '../../problem/prompt/problem';
import { counted, rounded } from '../../problem/wording';
import { promptById, SEED, type Evolution } from '../../run/evolution/state';
import { currentVerdict } from '../../run/evolution/verdict';
import { describeVerdict, headlineOf } from '../../run/evolution/wording';
import { bestIn, frontWithBest } from '../../run/front';
import type { RunState } from '../../run/state';
import { usageOf } from '../../run/usage';
import { usageParts } from '../summary';

/** The result for a person: the best prompt, the verdict on it, and what it all cost. */
export function promptSummary(state: RunState, evolution: Evolution): string {
  const best = bestIn(state);
  const spent = `${[counted(state.evaluations, 'metric call'), ...usageParts(usageOf(state.calls))].join(', ')}.`;
  if (!best) return `No candidate has been validated.\n\n${spent}`;
  const verdict = currentVerdict(evolution);
  const { copied } = promptById(evolution, best.id);
  const members = frontWithBest(state).map(
    ({ id, config }) =>
      `${id === best.id ? '*' : ' '} ${id}: ${rounded(promptById(evolution, id).score ?? NaN, 3)}, ${counted(lengthOf(config), 'character')}`,
  );
  const untested = evolution.problem.sealed
    ? 'There is no verdict on test rows.'
    : 'The best has not been tested. "resume --test" does that.';
  return [
    `The front, by mean on the validation rows (the seed has ${rounded(promptById(evolution, SEED).score ?? NaN, 3)}):\n${members.join('\n')}`,
    ...Object.entries(componentsIn(best.config)).map(
      ([name, text]) => `Best (*), ${name}:\n${text.replace(/^/gm, '    ')}`,
    ),
    copied.length > 0 && `It copies the text of ${counted(copied.length, 'training row')}.`,
    verdict ? `${headlineOf(verdict)}. ${describeVerdict(verdict)}` : untested,
    spent,
  ]
    .filter(Boolean)
    .join('\n\n');
}
