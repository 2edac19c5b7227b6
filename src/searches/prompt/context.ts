import { LoggedCalls, type Answer, type TextListener } from '../../engine/calls';
import type { Context } from '../../engine/context';
import type { Question } from '../../engine/question';
import { isForRow, type CallFailure } from '../../models/call';
import type { Model } from '../../models/model';
import { RunStop } from '../../run/limits/stop';
import type { RunState } from '../../run/state/state';
import { evolutionSettingsOf } from './settings';
import type { Evolution, Iteration } from './state/state';

/** All that prompt evolution is handed. It remembers nothing outside the state. */
export interface PromptContext extends Pick<Context, 'state' | 'record' | 'now' | 'signal' | 'evaluator'> {
  /** Throws if the run is to take on no more paid work. */
  readonly beforeWork: () => void;
  /** Live, like the state. */
  readonly evolution: Evolution;
  /** A task goes to the task model, and any other question to the reflection model. */
  readonly ask: (key: string, question: Question) => Promise<Answer>;
}

export interface Models {
  readonly model?: Model;
  /** Without it, the one model does both jobs. */
  readonly taskModel?: Model;
  readonly onText?: TextListener;
}

/** These are about one request. Any other failure is an outage, which is no score: the run pauses. */
const OF_THE_REQUEST: readonly CallFailure[] = ['contentRefused', 'contextTooLong', 'replyTooLarge'];

export function promptContext(
  basics: Omit<PromptContext, 'evolution' | 'ask'>,
  { model, taskModel = model, onText }: Models,
): PromptContext {
  const { state } = basics;
  const { evolution } = state;
  if (!evolution) throw new Error('This is no prompt problem.');
  const calls = new LoggedCalls(basics, onText);
  const ask: PromptContext['ask'] = (key, question) => {
    const { price, taskPrice = price } = state.settings;
    if (!model || !taskModel) throw new RunStop('provider', 'This needs a model. Connect one.');

    return calls.put({
      ...{ key, question, generation: Math.max(0, evolution.iterations.length - 1), round: 0 },
      ...(question.kind === 'task' ? { model: taskModel, price: taskPrice } : { model, price }),
      keeps: !isForRow(question.kind) && evolutionSettingsOf(state.settings).keepPrompts ? 'both' : 'digest',
      endures: (reason) => OF_THE_REQUEST.includes(reason),
    });
  };
  return { ...basics, evolution, ask };
}

export type View = Pick<PromptContext, 'state' | 'evolution'>;

/** The iteration that is open, or else the last. */
export function current({ iterations }: Evolution): Iteration {
  const iteration = iterations.at(-1);
  if (!iteration) throw new Error('No iteration has begun.');
  return iteration;
}

export function failureOfCall({ calls }: RunState, { call }: Answer): string {
  return calls[call - 1]?.failure?.message ?? 'the call failed';
}

/** Scores from two task models can't be compared, and the verdict would credit the prompt with the difference. */
export function objectionToTaskModel({ calls }: RunState, name: string): string | null {
  const used = calls.find(({ kind, reply }) => kind === 'task' && reply)?.model ?? name;
  return used === name
    ? null
    : `This run's scores come from the task model ${used}, so it can't go on with ${name}.`;
}
