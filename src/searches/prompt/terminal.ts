import { counted, listOf, rounded, shorten } from '../../base/wording';
import type { TriedText } from '../../engine/search';
import { fieldsAsText } from '../../models/text/layout';
import type { CommonEvent } from '../../run/log/events';
import { validById } from '../../run/state/candidates';
import { frontWith } from '../../run/state/front';
import type { RunState } from '../../run/state/state';
import { describeUsage, usageOf } from '../../run/usage';
import type { PromptEvent } from './events';
import { endedBeforeRewriting } from './iteration/needed';
import { componentsIn, inputsOf, lengthOf } from './problem/problem';
import type { PromptProblem } from './problem/schema';
import { describeStep } from './reflection/trace';
import type { TriedRow } from './scoring/try-rows';
import { currentIteration, evolutionOf, promptById, rowById, SEED } from './state/state';
import { currentVerdict } from './state/verdict';
import { describeIteration, describeVerdict, ERROR_SOURCES, headlineOf } from './wording';

/** The result for a person: the best prompt, the verdict on it, and what it all cost. */
export function describeResult(state: RunState): string {
  const evolution = evolutionOf(state);
  const best = validById(state, evolution.best);
  const spent = `${[counted(state.evaluations, 'metric call'), ...describeUsage(usageOf(state.calls))].join(', ')}.`;
  if (!best) return `No candidate has been validated.\n\n${spent}`;
  const verdict = currentVerdict(evolution);
  const { copied, examples } = promptById(evolution, best.id);
  const members = frontWith(state.front, best).map(
    ({ id, config }) =>
      `${id === best.id ? '*' : ' '} ${id}: ${rounded(promptById(evolution, id).score ?? NaN, 3)}, ${counted(lengthOf(config), 'character')}`,
  );
  const untested = evolution.problem.sealed
    ? 'There is no verdict on test rows.'
    : endedBeforeRewriting({ evolution }, state.stop)
      ? 'There is no verdict, since no rewrite was tried.'
      : 'The best has not been tested. "resume --test" does that.';
  return [
    `The front, by mean on the validation rows (the seed has ${rounded(promptById(evolution, SEED).score ?? NaN, 3)}):\n${members.join('\n')}`,
    ...Object.entries(componentsIn(best.config)).map(
      ([name, text]) => `Best (*), ${name}:\n${(text || '(empty)').replace(/^/gm, '    ')}`,
    ),
    examples.length > 0 && `Its examples are the training rows ${listOf(examples, examples.length)}.`,
    copied.length > 0 && `It copies the text of ${counted(copied.length, 'training row')}.`,
    verdict ? `${headlineOf(verdict)}. ${describeVerdict(verdict)}` : untested,
    spent,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function describeProgress(state: RunState, event: CommonEvent | PromptEvent): string | null {
  if (event.type === 'validation-began') return `validating candidate ${event.candidate}`;
  if (event.type === 'row-scored' && event.result.error) {
    const { source, message } = event.result.error;
    return `candidate ${event.candidate}, row ${event.row}: ${ERROR_SOURCES[source]} failed: ${shorten(message, 160)}`;
  }
  const evolution = evolutionOf(state);
  return event.type === 'generation-finished'
    ? describeIteration(evolution, currentIteration(evolution))
    : null;
}

export function describeTriedRows(problem: PromptProblem, tried: readonly TriedRow[]): TriedText {
  const rows = tried.map(({ row, read, result: { output, trace = [], score, feedback, error } }) =>
    [
      `Row ${row}`,
      fieldsAsText(inputsOf(problem, rowById(problem, row).fields)),
      ...trace.map((step, index) => describeStep(step, index)),
      `Output: ${output}`,
      ...(read ? [`Read from it: ${read}`] : []),
      error ? `Error from ${ERROR_SOURCES[error.source]}: ${error.message}` : `Score: ${score}. ${feedback}`,
    ].join('\n'),
  );
  return { text: rows.join('\n\n'), failed: tried.some(({ result }) => result.error) };
}
