import { LoggedCalls, type Answer } from '../../engine/calls';
import type { Context } from '../../engine/context';
import type { Question } from '../../engine/question';
import type { CallKind } from '../../engine/search';
import type { CallFailure } from '../../models/call';
import { RunStop } from '../../run/limits/stop';
import type { RunState } from '../../run/state/state';
import type { PromptEvent } from './events';
import { evolutionSettingsOf, type PromptSettings } from './settings';
import { evolutionOf, type Evolution, type Iteration } from './state/state';

/** The calls that prompt evolution makes to a model. */
export const PROMPT_CALLS: Readonly<Record<string, CallKind>> = {
  task: { purpose: "a row's output", toTaskModel: true, partOfEvaluation: true },
  judge: { purpose: "a row's score", partOfEvaluation: true },
  reflection: { purpose: 'a reflection' },
  crossover: { purpose: 'a crossover' },
};

/** A run's state, with the part that belongs to prompt evolution at hand. */
export interface PromptRun {
  readonly state: RunState;
  readonly evolution: Evolution;
}

/** All that prompt evolution works with. */
export interface PromptContext extends Context<PromptEvent>, PromptRun {
  /** Asks the model that the question's kind calls for. The key names the call's place in the search. */
  readonly ask: (key: string, question: Question) => Promise<Answer>;
}

/** These failures are the fault of one request. Any other is an outage, which is no score, so the run pauses. */
const FAULTS_OF_A_REQUEST: readonly CallFailure[] = ['contentRefused', 'contextTooLong', 'replyTooLarge'];

export function promptContext(context: Context<PromptEvent>): PromptContext {
  const { state, model, taskModel = model } = context;
  const evolution = evolutionOf(state);
  const calls = new LoggedCalls(context);

  const ask: PromptContext['ask'] = (key, question) => {
    const { price, taskPrice = price }: PromptSettings = state.settings;
    const { toTaskModel, partOfEvaluation } = PROMPT_CALLS[question.kind] ?? {};
    if (!model || !taskModel) throw new RunStop('provider', 'This needs a model. Connect one.');
    return calls.ask({
      key,
      question,
      generation: Math.max(0, evolution.iterations.length - 1),
      round: 0,
      model: toTaskModel ? taskModel : model,
      price: toTaskModel ? taskPrice : price,
      keeps: !partOfEvaluation && evolutionSettingsOf(state.settings).keepPrompts ? 'both' : 'digest',
      goesOnAfter: (reason) => FAULTS_OF_A_REQUEST.includes(reason),
    });
  };
  return { ...context, evolution, ask };
}

/** The context, once the evaluator has started. Only the user's own code and patterns need the evaluator. */
export async function startedContext(context: Context<PromptEvent>): Promise<PromptContext> {
  const { evaluator, metric } = evolutionOf(context.state).problem;
  if (evaluator ?? (metric?.type === 'code' || metric?.type === 'regex'))
    await context.evaluator.start?.(context.signal);
  return promptContext(context);
}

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
