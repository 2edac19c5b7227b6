import { counted, rounded } from '../../base/wording';
import { bestIn, frontWithBest } from '../../run/state/front';
import type { RunState } from '../../run/state/state';
import { usageOf, usageParts } from '../../run/usage';
import { componentsIn, lengthOf } from '../../searches/prompt/problem/problem';
import { promptById, SEED, type Evolution } from '../../searches/prompt/state/state';
import { currentVerdict } from '../../searches/prompt/state/verdict';
import { describeVerdict, headlineOf } from '../../searches/prompt/wording';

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
