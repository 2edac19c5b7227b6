import { newId } from '../../base/id';
import { asText } from '../../base/json';
import { RunRefused } from '../../engine/refusal';
import { digestOf } from '../../models/digest';
import type { Problem } from '../../problem/schema';
import type { Redactor } from '../../run/log/event-table';
import { creationIn } from '../../run/state/fold';
import { EVENTS, type RunEvent } from '../../searches/events';
import { redactedRowId } from '../../searches/prompt/events';
import { promptProblemOf } from '../../searches/prompt/problem/problem';
import { PARTS, type PromptProblem } from '../../searches/prompt/problem/schema';
import { fromStored, searchKindOf } from '../../searches/table';

/**
 * A prompt run's log for sharing. The candidates and every number stay, and any text that may hold the user's
 * data becomes a hash. The salt is thrown away, so equal texts can be told as equal, but a label can't be guessed.
 * What each event keeps is written in its entry of the table of events.
 */
export function redactedLog(events: readonly RunEvent[]): RunEvent[] {
  const created = creationIn(events);
  const salt = newId() + newId();
  const redactor: Redactor = {
    problem: fromStored(created.problem),
    hash: (text) => text && `#${digestOf(salt + text).sha256.slice(0, 16)}`,
  };
  if (!canBeRedacted(redactor.problem)) throw new RunRefused('Only the log of a prompt run can be redacted.');

  const redact = (event: RunEvent): RunEvent => {
    const replaced = EVENTS[event.type]?.redact(event, redactor);
    if (!replaced) throw new RunRefused(`A log with a "${event.type}" event can't be redacted.`);
    return { ...event, ...replaced };
  };
  return [{ ...created, problem: withoutData(redactor) }, ...events.slice(1)].map(redact);
}

export function canBeRedacted(problem: Problem): boolean {
  return searchKindOf(problem.original) === 'prompt';
}

/** The problem without its rows. The user's code goes too, since it may hold answers, addresses or paths. */
function withoutData(redactor: Redactor): PromptProblem {
  const { hash } = redactor;
  const problem = promptProblemOf(redactor.problem);
  const dataset: PromptProblem['dataset'] = { train: [], validation: [], test: [] };
  for (const part of PARTS) {
    dataset[part] = problem.dataset[part].map(({ id, fields }) => ({
      id: redactedRowId(id, redactor),
      fields: Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, hash(asText(value))])),
    }));
  }
  const { metric } = problem;
  return {
    ...problem,
    dataset,
    evaluator: undefined,
    metric:
      metric?.type === 'code'
        ? { type: 'code', language: metric.language, source: hash(metric.source), goal: metric.goal }
        : metric,
    sealed: problem.sealed ?? 'redacted',
  };
}
