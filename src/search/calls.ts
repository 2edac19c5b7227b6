import { ModelError, type Model } from '../models/model';
import type { Ask, Question } from '../proposers/model/question';
import type { Situation } from '../proposers/proposer';
import { INSIGHT_KINDS, type CallFailure, type CallKind, type Reply } from '../run/calls';
import { ceilingInTheWay, mayBeBilled } from '../run/ceilings';
import type { Reservation } from '../run/events';
import { RunStop } from '../run/stop';
import type { Context } from './context';
import { oneAtATime } from './parallel';
import { reservationFor } from './reservation';

export type TextListener = (call: number, text: string) => void;

/** No later call could succeed either, so even an insight that fails this way pauses the run. */
const ACCOUNT_FAILURES: readonly CallFailure[] = ['keyRefused', 'creditSpent'];

/** Puts questions to a model through the log: reserved before they are sent, and never sent twice. */
export class LoggedCalls {
  private readonly inFlight = new Set<Promise<unknown>>();
  /** Calls begin in the order in which they were asked for, also when one has to wait for room. */
  private readonly inTurn = oneAtATime();
  /** A look at the ceilings and its event are one step, so that two attempts can't both take the last room. */
  private readonly charging = oneAtATime();

  constructor(
    private readonly context: Pick<Context, 'state' | 'record' | 'signal'>,
    private readonly model: Model,
    private readonly onText?: TextListener,
  ) {}

  readonly ask: Ask = async (question, situation) => {
    const { state } = this.context;
    const key = `${situation.generation}.${situation.round}/${question.kind}/${state.candidates.length}`;
    const logged = state.calls[(state.callsByKey.get(key) ?? 0) - 1];
    if (logged?.reply) return logged.reply;
    if (logged?.failure && isSkipped(question.kind, logged.failure.reason)) return null;

    const { reply } = await this.inTurn(async () => {
      const { call, reserved } = await this.reserve(key, question, situation);
      const reply = this.send(call, question, reserved);
      const settled: Promise<unknown> = reply
        .catch(() => undefined)
        .then(() => this.inFlight.delete(settled));
      this.inFlight.add(settled);
      return { reply };
    });
    return reply;
  };

  /** Calls in flight give back what they don't use, so a reservation that doesn't fit waits for them first. */
  private async reserve(
    key: string,
    question: Question,
    situation: Situation,
  ): Promise<{ call: number; reserved: Reservation }> {
    const { state, signal } = this.context;
    for (;;) {
      const outcome = await this.charging(async () => {
        signal.throwIfAborted();
        const reserved = reservationFor(question, state, this.model);
        const stop = ceilingInTheWay(state, reserved);
        if (!stop) return { call: await this.begin(key, question, situation, reserved), reserved };
        if (this.inFlight.size === 0) throw stop;
        return { room: Promise.race(this.inFlight) };
      });
      if (!outcome.room) return outcome;
      await outcome.room;
    }
  }

  private show(call: number, text: string): void {
    try {
      this.onText?.(call, text);
    } catch {
      // A listener's fault is its own, and must not disturb the run.
    }
  }

  private async begin(
    key: string,
    question: Question,
    at: Situation,
    reserved: Reservation,
  ): Promise<number> {
    const { state, record } = this.context;
    const { kind, system, prompt } = question;
    const call = state.calls.length + 1;
    await record({
      type: 'call-started',
      ...{ generation: at.generation, round: at.round, call, key, kind },
      ...{ provider: this.model.provider, model: this.model.name },
      ...{ system, prompt, reserved, price: state.settings.price },
    });
    return call;
  }

  private async send(call: number, question: Question, reserved: Reservation): Promise<Reply | null> {
    const { state, record, signal } = this.context;
    const { kind, system, prompt, schema } = question;
    const { retry: policy, retryByKind, temperature } = state.settings;
    let reply: Reply;
    try {
      reply = await this.model.ask(
        {
          system,
          prompt,
          schema,
          maxOutputTokens: reserved.outputTokens,
          temperature: temperature ?? undefined,
        },
        {
          signal,
          policy: { ...policy, ...retryByKind[kind] },
          onText: (text) => this.show(call, text),
          onTimeout: (timeout) => record({ type: 'call-timed-out', call, ...timeout }),
          onRetry: (retry) =>
            this.charging(async () => {
              const stop = mayBeBilled(retry.reason) && ceilingInTheWay(state, reserved);
              if (stop) throw stop;
              await record({ type: 'call-retried', call, ...retry });
            }),
        },
      );
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      await record({ type: 'call-failed', call, reason: error.reason, message: error.message });
      if (isSkipped(kind, error.reason)) return null;
      throw new RunStop('provider', error.message);
    }
    await record({ type: 'call-finished', call, reply });
    return reply;
  }
}

function isSkipped(kind: CallKind, reason: CallFailure): boolean {
  return INSIGHT_KINDS.some((insight) => insight === kind) && !ACCOUNT_FAILURES.includes(reason);
}
