import { CHAT } from '../models/connection';
import type { Stop } from '../run/limits/stop';
import { awaitedQuestion } from '../searches/pareto/proposers/chat/question';
import { readPasted } from '../searches/pareto/proposers/chat/reading';
import type { Run } from '../searches/run';
import type * as Api from './api';

/** A program that always brings a useless reply must not keep the run going round for ever. */
const MOST_TRIES = 3;

/**
 * Starts the run, and starts it again after each answer that the caller's `ask` brings. The run stays stopped at its
 * question if the signal aborts, or if no reply can be used.
 */
export async function askingPerson(
  run: Run,
  { model, signal }: Pick<Api.SearchOptions, 'model' | 'signal'>,
  start: () => Promise<Stop>,
): Promise<Stop> {
  for (;;) {
    const stop = await start();
    const question = awaitedQuestion(run.state);
    if (!question || model?.provider !== CHAT) return stop;
    const reply = await unlessAborted(() => usableReply(run, model, question.text, signal), signal);
    if (reply === undefined) return stop;
    await run.steer({ type: 'answer', call: question.call, reply });
  }
}

/** Null is a skipped question, and undefined is no answer. */
async function usableReply(
  { state }: Run,
  { ask }: Api.Chat,
  question: string,
  signal?: AbortSignal,
): Promise<string | null | undefined> {
  let [text, fault]: [string, string | null] = [question, null];
  for (let tries = 0; tries < MOST_TRIES && !signal?.aborted; tries++) {
    const reply = await ask(text, { fault });
    if (reply === null) return null;
    if (typeof reply !== 'string')
      throw new TypeError('options.model.ask must give a text, or null to skip the question.');
    const { usable, followUp, summary } = readPasted(reply, state);
    if (usable) return reply;
    [text, fault] = [followUp ?? text, summary];
  }
  return undefined;
}

function unlessAborted<Value>(work: () => Promise<Value>, signal?: AbortSignal): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined);
    signal?.addEventListener('abort', giveUp);
    work()
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', giveUp));
  });
}
