import { ModelError, type Model } from '../models/model';
import type { Ask, Question } from '../proposers/model/question';
import type { Situation } from '../proposers/proposer';
import { asksForInsights, type CallFailure, type CallKind, type Reply } from '../run/calls';
import { ceilingInTheWay, mayBeBilled } from '../run/ceilings';
import type { Reservation } from '../run/events';
import { RunStop } from '../run/stop';
import type { Context } from './context';
import { oneAtATime } from './parallel';
import { reservationFor } from './reservation';

export type TextListener = (call: number, text: string) => void;

/** No later call could succeed either, so even an insight that fails this way pauses the run. */
const ACCOUNT_FAILURES: readonly CallFailure[] = ['keyRefused', 'creditSpent'];

const NOTHING: Reservation = { inputTokens: 0, outputTokens: 0 };

/** Puts questions to a model through the log: reserved before they are sent, and never sent twice. */
export class LoggedCalls {
  private readonly inFlight = new Set<number>();
  /** Who waits for a call to end: the retry of a call in flight, or with null the next new call. */
  private readonly waiting = new Map<number | null, () => void>();
  /** Until a reply shows that the key works and has credit, calls go one at a time. */
  private answered = false;
  private refusal: RunStop | null = null;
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
    const key = keyFor(question.kind, situation);
    const logged = state.calls[(state.callsByKey.get(key) ?? 0) - 1];
    if (logged?.reply) return logged.reply;
    if (logged?.failure && isSkipped(question.kind, logged.failure.reason)) return null;

    const { reply } = await this.inTurn(async () => {
      if (!this.answered && this.inFlight.size > 0) await this.nextEnd(null);
      return this.withRoom(
        null,
        () => reservationFor(question, state, this.model),
        async (reserved) => {
          const call = await this.begin(key, question, situation, reserved);
          this.inFlight.add(call);
          return { reply: this.send(call, question, reserved).finally(() => this.end(call)) };
        },
      );
    });
    return reply;
  };

  /**
   * Takes a reservation for a new call, or for the retry of one. Calls in flight give back what they don't
   * use, so one that doesn't fit waits for them first. Retries never wait for each other.
   */
  private async withRoom<Result>(
    retrying: number | null,
    needed: () => Reservation,
    take: (reserved: Reservation) => Promise<Result>,
  ): Promise<Result> {
    const { state, signal } = this.context;
    for (;;) {
      const outcome = await this.charging(async () => {
        signal.throwIfAborted();
        if (this.refusal) throw this.refusal;
        const reserved = needed();
        const stop = reserved === NOTHING ? null : ceilingInTheWay(state, reserved);
        if (!stop) return { taken: await take(reserved) };
        const mayGiveBack = (call: number): boolean =>
          retrying === null || (call !== retrying && !this.waiting.has(call));
        if (![...this.inFlight].some(mayGiveBack)) throw stop;
        return { room: this.nextEnd(retrying) };
      });
      if (!outcome.room) return outcome.taken;
      await outcome.room;
    }
  }

  private nextEnd(waiter: number | null): Promise<void> {
    return new Promise((resolve) => this.waiting.set(waiter, resolve));
  }

  private end(call: number): void {
    this.inFlight.delete(call);
    for (const wake of this.waiting.values()) wake();
    this.waiting.clear();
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
            this.withRoom(
              call,
              // An attempt that was not billed hands its reservation on to the next.
              () => (mayBeBilled(retry.reason) ? reserved : NOTHING),
              () => record({ type: 'call-retried', call, ...retry }),
            ),
        },
      );
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const stop = new RunStop('provider', error.message);
      if (ACCOUNT_FAILURES.includes(error.reason)) this.refusal = stop;
      await record({ type: 'call-failed', call, reason: error.reason, message: error.message });
      if (isSkipped(kind, error.reason)) return null;
      throw stop;
    }
    this.answered = true;
    await record({ type: 'call-finished', call, reply });
    return reply;
  }
}

/** Trying a candidate again changes which have failed, and an earlier reply's diagnoses would not match them. */
function keyFor(kind: CallKind, { generation, round, state }: Situation): string {
  const revision = kind === 'failure-insights' && state.revisions > 0 ? `/${state.revisions}` : '';
  return `${generation}.${round}/${kind}/${state.candidates.length}${revision}`;
}

function isSkipped(kind: CallKind, reason: CallFailure): boolean {
  return asksForInsights(kind) && !ACCOUNT_FAILURES.includes(reason);
}
