import { isRecord, nestsDeeperThan, own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { counted, quote } from '../../base/wording';
import { describeIssue, faultsOf, formatPath, type Fault, type Path } from '../../problem/checking/faults';
import { parseProblem, TOO_DEEP } from '../../problem/checking/parse';
import type { Problem } from '../../problem/schema';
import type { Outcome } from '../../run/candidate';
import { eventSchema, FORMAT_VERSION, type EventOf, type RunEvent } from '../../run/log/events';
import type { RunState } from '../../run/state/state';
import { checkTask } from '../../searches/prompt/problem/checks';
import { isPromptKind } from '../../searches/prompt/problem/problem';
import { PARTS, promptProblemSchema } from '../../searches/prompt/problem/schema';

/** An event wraps a config or an artifact in a few levels of its own. */
const EVENT_NESTING = LIMITS.nesting + 8;

/** The first record of a log. Throws an error that says what is wrong with it. */
export function creationFrom(record: unknown): EventOf<'run-created'> {
  const problem = isRecord(record) ? record.problem : undefined;
  const [fault] = isPromptKind(problem) ? faultsOfPrompt(problem) : parseProblem(problem).errors;
  if (fault) throw faultAt(['problem', ...fault.path], fault.message);
  const event = checked(record);
  if (event.type !== 'run-created') throw faultAt(['type'], 'must be "run-created"');
  if (event.format !== FORMAT_VERSION) throw faultAt(['format'], `must be ${FORMAT_VERSION}`);
  if (event.seq !== 0) throw faultAt(['seq'], 'must be 0');
  return event;
}

function faultsOfPrompt(raw: unknown): Fault[] {
  if (nestsDeeperThan(raw, EVENT_NESTING)) return [TOO_DEEP];
  const { data, error } = promptProblemSchema.safeParse(raw, { error: describeIssue });
  if (!data || data.sealed) return faultsOf(error);
  const empty = PARTS.filter((part) => data.dataset[part].length === 0);
  return [
    ...checkTask(data),
    ...empty.map((part) => ({ path: ['dataset', part], message: 'must not be empty' })),
  ];
}

/** A later record, with the checks against its run that the fold takes for granted. */
export function eventFrom(record: unknown, { problem, candidates }: RunState): RunEvent {
  const event = checked(record);
  if (event.type === 'candidate-admitted') {
    const { candidate, verdict } = event;
    if (candidate > LIMITS.candidates) throw tooMany();
    const repeats = problem.evaluator.repeats ?? 1;
    if (verdict.type === 'measure' && verdict.evaluations > repeats)
      throw faultAt(['verdict', 'evaluations'], `must be at most ${repeats}`);
    if (verdict.type === 'cached' && (verdict.sameAs < 1 || verdict.sameAs >= candidate))
      throw faultAt(['verdict', 'sameAs'], 'must be an earlier candidate');
  }
  if (event.type === 'evaluation-finished') checkOutcome(event.outcome, problem, ['outcome']);
  if (event.type === 'trials-imported') {
    if (candidates.length + event.trials.length > LIMITS.candidates) throw tooMany();
    event.trials.forEach(({ outcome }, index) =>
      checkOutcome(outcome, problem, ['trials', index, 'outcome']),
    );
  }
  return event;
}

function checkOutcome(outcome: Outcome, { objectives }: Problem, path: Path): void {
  if (outcome.status !== 'valid') return;
  const missing = objectives.find(({ name }) => own(outcome.objectives, name) === undefined);
  if (missing) throw faultAt([...path, 'objectives', missing.name], 'is missing');
}

function tooMany(): Error {
  return new Error(`It passes the limit of ${counted(LIMITS.candidates, 'candidate')} in a run.`);
}

function checked(record: unknown): RunEvent {
  if (!isRecord(record)) throw new Error('It is not an event.');
  const freeForm = [
    'round-proposed',
    'candidate-admitted',
    'trials-imported',
    'prompt-proposed',
    'prompt-edited',
    'evolution-imported',
  ].includes(String(record.type));
  if (freeForm && nestsDeeperThan(record, EVENT_NESTING))
    throw new Error(`It nests deeper than the limit of ${LIMITS.nesting} levels.`);
  const { data } = eventSchema.safeParse(record);
  if (data) return data;
  const [issue] = faultsOf(eventSchema.safeParse(record, { error: wordIssue }).error);
  const path = issue?.path ?? [];
  if (path.join() === 'type') throw new Error(`No event has the type ${quote(record.type)}.`);
  throw faultAt(path, issue?.message ?? 'is not valid');
}

const wordIssue: typeof describeIssue = (issue) =>
  issue.code === 'invalid_union' ? 'is not one of the known kinds' : describeIssue(issue);

function faultAt(path: Path, message: string): Error {
  return new Error(`${formatPath(path)}: ${message.replace(/\.$/, '')}.`);
}
