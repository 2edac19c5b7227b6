import { LoggedCalls, type CallRequest } from '../../engine/calls';
import type { Context } from '../../engine/context';
import type { Question } from '../../engine/question';
import type { CallKind } from '../../engine/search';
import type { CallFailure, Reply } from '../../models/call';
import { RunStop } from '../../run/limits/stop';
import type { PromptEvent } from './events';
import { evaluatorOf } from './problem/problem';
import { startSameEvaluator } from './scoring/comparable';
import { evolutionSettingsOf, type PromptSettings } from './settings';
import { evolutionOf, type PromptRun } from './state/state';

/** The calls that prompt evolution makes to a model. */
export const PROMPT_CALLS: Readonly<Record<string, CallKind>> = {
  task: { purpose: "a row's output", toTaskModel: true, partOfEvaluation: true },
  judge: { purpose: "a row's score", partOfEvaluation: true },
  reflection: { purpose: 'a reflection' },
  crossover: { purpose: 'a crossover' },
};

/** A logged call, with its reply or else the message of its failure. */
export type PromptAnswer = { readonly call: number } & (
  { readonly reply: Reply } | { readonly fault: string }
);

/** All that prompt evolution works with. */
export interface PromptContext extends Context<PromptEvent>, PromptRun {
  /** Asks the model that the question's kind calls for. The key names the call's place in the search. */
  readonly ask: (key: string, question: Question, faultIn: CallRequest['faultIn']) => Promise<PromptAnswer>;
}

/** These failures are caused by one request, and count as its result. Any other is an outage, and pauses the run. */
const FAULTS_OF_A_REQUEST: readonly CallFailure[] = ['contentRefused', 'contextTooLong', 'replyTooLarge'];

export function promptContext(context: Context<PromptEvent>): PromptContext {
  const { state, model, taskModel = model } = context;
  const evolution = evolutionOf(state);
  const calls = new LoggedCalls(context);

  const ask: PromptContext['ask'] = async (key, question, faultIn) => {
    const { price, taskPrice = price, effort, taskEffort }: PromptSettings = state.settings;
    const { toTaskModel, partOfEvaluation } = PROMPT_CALLS[question.kind] ?? {};
    if (!model || !taskModel) throw new RunStop('provider', 'This needs a model. Connect one.');
    const { call, reply } = await calls.ask({
      key,
      question: { ...question, effort: toTaskModel ? taskEffort : effort },
      generation: Math.max(0, evolution.iterations.length - 1),
      round: 0,
      model: toTaskModel ? taskModel : model,
      price: toTaskModel ? taskPrice : price,
      keeps: !partOfEvaluation && evolutionSettingsOf(state.settings).keepPrompts ? 'both' : 'digest',
      goesOnAfter: (reason) => FAULTS_OF_A_REQUEST.includes(reason),
      faultIn,
      series: question.kind,
      isScored: partOfEvaluation,
    });
    return reply
      ? { call, reply }
      : { call, fault: state.calls[call - 1]?.failure?.message ?? 'the call failed' };
  };
  return { ...context, evolution, ask };
}

/** The context, once the evaluator has started. Only the user's own code and patterns need the evaluator. */
export async function startedContext(context: Context<PromptEvent>): Promise<PromptContext> {
  if (evaluatorOf(evolutionOf(context.state).problem)) await startSameEvaluator(context);
  return promptContext(context);
}
