import type { CommandOptions } from '../../evaluators/command/node/evaluator';
import { memoryLog } from '../../run/log/journal';
import type { RevisionSummary } from '../../run/revision';
import type { RunState } from '../../run/state/state';
import type { RunEvent } from '../../searches/events';
import { Run } from '../../searches/run';
import { openOnMachine } from '../evaluators';
import { loadProblem } from '../files';

export interface DraftedRevision {
  /** The run as it would be. */
  readonly state: RunState;
  /** The events that its log does not have yet. */
  readonly events: readonly RunEvent[];
  /** What changes, and what becomes of the results. */
  readonly text: string;
}

/** Revises the run in memory only, so that a command that is refused later leaves the log as it was. */
export async function draftRevision(
  events: readonly RunEvent[],
  path: string,
  options: CommandOptions,
): Promise<DraftedRevision> {
  const problem = loadProblem(path);
  const log = memoryLog<RunEvent>();
  const run = new Run(events, { log });
  const { checkConstraints, close } = openOnMachine(problem, options);
  const summary = await run.revise(problem, checkConstraints).finally(close);
  const text = summary
    ? describeRevision(path, summary)
    : `${path} states the problem that the run has already.`;
  return { state: run.state, events: log.events, text };
}

function describeRevision(path: string, { changes, effects }: RevisionSummary): string {
  const items = (sentences: readonly string[]): string[] => sentences.map((sentence) => `  - ${sentence}`);
  return [
    `What changes with ${path}:`,
    ...items(changes),
    'What becomes of the results so far:',
    ...items(effects),
  ].join('\n');
}
