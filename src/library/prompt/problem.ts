import { decodeText } from '../../base/encoding';
import { canonicalKey, isRecord, own, type Json, type Raw } from '../../base/json';
import { listOf } from '../../base/wording';
import { describeFault, withOutsideParts } from '../../formats/documents/problem-file';
import { readPromptProblem } from '../../formats/prompt/problem';
import type { Problem } from '../../problem/schema';
import type { RunEvent } from '../../searches/events';
import { promptProblemIn, promptProblemOf } from '../../searches/prompt/problem/problem';
import type * as Api from '../api';
import { IN_A_PROGRAM } from '../../problem/evaluators/program';
import { problemError } from '../options';
import { savedRun } from '../saved-log';
import { readFromDisk } from './read-file';

type Given = Pick<Api.PromptOptions, 'evaluate' | 'score' | 'readFile'>;

/** The problem with its rows, and with a stand-in for the function that the options give. Throws if it has errors. */
export function promptProblemFrom(given: object, options: Given): { problem: Problem; warnings: string[] } {
  const { readFile = readFromDisk } = options;
  const raw = JSON.parse(JSON.stringify(given)) as Raw;
  const { value, faults } = withOutsideParts(withStandIn(raw, options), {
    name: 'prompt',
    readFile(path) {
      const content = readFile(path);
      return typeof content === 'string' ? content : decodeText(content);
    },
  });
  if (faults.length > 0) throw problemError(faults);
  const { problem, errors, warnings } = readPromptProblem(value as Raw, readFile);
  if (!problem) throw problemError(errors);
  const { metric } = promptProblemOf(problem);
  if (metric?.type === 'code' && metric.language === 'python')
    throw new TypeError("The library can't run a metric in Python. Give options.score in its place.");
  return { problem, warnings: warnings.map(describeFault) };
}

function withStandIn(raw: Raw, { evaluate, score }: Given): Raw {
  const { steps, metric } = raw;
  if (steps === undefined) {
    if (typeof evaluate !== 'function' || score !== undefined)
      throw new TypeError(
        'A prompt problem without steps needs options.evaluate, a function that scores the components on a row, and no options.score.',
      );
    return { ...raw, evaluator: IN_A_PROGRAM };
  }
  if (evaluate !== undefined)
    throw new TypeError(
      "options.evaluate takes the place of the problem's steps. Leave them out, or score their output with options.score.",
    );
  if (score === undefined) return raw;
  if (typeof score !== 'function')
    throw new TypeError('options.score must be a function that scores an output.');
  return {
    ...raw,
    metric: { type: 'code', ...IN_A_PROGRAM, goal: isRecord(metric) ? metric.goal : undefined },
  };
}

/** The events of a saved run. Throws unless it has this very problem, apart from the description. */
export function eventsOfSame(text: string, problem: Problem): readonly RunEvent[] {
  const { events, state } = savedRun(text);
  const saved: Raw | undefined = promptProblemIn(state.problem);
  if (!saved) throw new Error('options.resume is no run of a prompt problem.');
  const given: Raw = promptProblemOf(problem);
  const keyOf = (part: unknown): string => canonicalKey(JSON.parse(JSON.stringify(part ?? null)) as Json);
  const changed = Object.keys({ ...saved, ...given }).filter(
    (key) => key !== 'description' && keyOf(own(saved, key)) !== keyOf(own(given, key)),
  );
  if (changed.length > 0)
    throw new Error(
      `options.resume is a run of a problem that differs in ${listOf(changed)}, so its scores would not hold. Start a new run, with its best prompt as the seed.`,
    );
  return events;
}
