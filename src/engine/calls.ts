import pLimit from 'p-limit';
import { LOGGED_TEXT } from '../base/limits';
import { shorten } from '../base/wording';
import type { CallFailure, Price, Reply, Reservation } from '../models/call';
import { digestOf } from '../models/digest';
import { ModelError, type Model } from '../models/model';
import { ceilingStop, chargeOf, mayBeBilled } from '../run/limits/ceilings';
import { RunStop } from '../run/limits/stop';
import type { Context } from './context';
import type { Question } from './question';
import { reservationFor } from './reservation';

export interface CallRequest {
  /** Names the call's place in the search. */
  readonly key: string;
  readonly generation: number;
  readonly round: number;
  readonly question: Question;
  readonly model: Model;
  readonly price: Price | null;
  /** What the log keeps of the prompt. With a digest, it also clips a long reply. */
  readonly keeps: 'text' | 'digest' | 'both';
  /** Whether the run goes on after a call has failed for this reason. */
  readonly goesOnAfter: (reason: CallFailure) => boolean;
}

export interface Answer {
  readonly call: number;
  /** It is null after a failure that the run goes on from. */
  readonly reply: Reply | null;
}

/** No later call could succeed either, so a run never goes on after one of these. */
const ACCOUNT_FAILURES: readonly CallFailure[] = ['keyRefused', 'creditSpent'];

const NOTHING: Reservation = { inputTokens: 0, outputTokens: 0 };

/** Puts questions to models through the log: reserved before they are sent, and never sent twice. */
export class LoggedCalls {
  private readonly inFlight = new Set<number>();
  /** The attempts that wait for another call to end: a retry under its call's id, and the next new call under null. */
  private readonly waiting = new Map<number | null, () => void>();
  /** Until a model's reply shows that its key works and has credit, calls to it go one at a time. */
  private readonly answered = new Set<Model>();
  private refusal: RunStop | null = null;
  /** Calls begin in the order in which they were asked for, also when one has to wait for room. */
  private readonly inTurn = pLimit(1);
  /** Checking the ceilings and recording a reservation happen together, so that two attempts can't both take the last room. */
  private readonly charging = pLimit(1);

  constructor(private readonly context: Context) {}

  /** Gives the logged reply to a request, and otherwise sends it. Throws a `RunStop` if the run can't go on. */
  async ask(request: CallRequest): Promise<Answer> {
    const { state } = this.context;
    const { key, question, model, price } = request;
    const logged = state.calls[(state.callsByKey.get(key) ?? 0) - 1];
    if (logged?.reply && !logged.reply.clipped) return { call: logged.id, reply: logged.reply };
    if (logged?.failure && runGoesOn(request, logged.failure.reason)) return { call: logged.id, reply: null };

    const { call, reply } = await this.inTurn(async () => {
      if (!this.answered.has(model) && this.inFlight.size > 0) await this.nextEnd(null);
      const needed = (): Reservation => reservationFor(question, state, model);
      return this.withRoom(null, price, needed, async (reserved) => {
        const call = await this.begin(request, reserved);
        this.inFlight.add(call);
        return { call, reply: this.send(call, request, reserved).finally(() => this.end(call)) };
      });
    });
    return { call, reply: await reply };
  }

  /**
   * Takes a reservation for a new call, or for the retry of one. A reservation that doesn't fit waits for the
   * calls in flight, since they give back what they don't use. Retries never wait for each other.
   */
  private async withRoom<Result>(
    retrying: number | null,
    price: Price | null,
    needed: () => Reservation,
    take: (reserved: Reservation) => Promise<Result>,
  ): Promise<Result> {
    const { state, signal } = this.context;
    for (;;) {
      const outcome = await this.charging(async () => {
        signal.throwIfAborted();
        if (this.refusal) throw this.refusal;
        const reserved = needed();
        const stop = reserved === NOTHING ? null : ceilingStop(state, chargeOf(reserved, price));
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
      this.context.onText?.(call, text);
    } catch {
      // An error in a listener must not disturb the run.
    }
  }

  private async begin(request: CallRequest, reserved: Reservation): Promise<number> {
    const { key, generation, round, question, model, price, keeps } = request;
    const { state, record } = this.context;
    const { kind, system, prompt } = question;
    const call = state.calls.length + 1;
    await record({
      type: 'call-started',
      generation,
      round,
      call,
      key,
      kind,
      provider: model.provider,
      model: model.name,
      ...(keeps === 'digest' ? { system: '', prompt: '' } : { system, prompt }),
      ...(keeps !== 'text' && { digest: digestOf(`${system}\n${prompt}`) }),
      reserved,
      price,
    });
    return call;
  }

  private async send(call: number, request: CallRequest, reserved: Reservation): Promise<Reply | null> {
    const { state, record, signal } = this.context;
    const { question, model, price, keeps } = request;
    const { kind, system, prompt, schema } = question;
    const { retry: policy, retryByKind, temperature } = state.settings;
    const maxOutputTokens = reserved.outputTokens;
    const sent = { system, prompt, schema, maxOutputTokens, temperature: temperature ?? undefined };
    let reply: Reply;
    try {
      reply = await model.ask(sent, {
        signal,
        policy: { ...policy, ...retryByKind[kind] },
        onText: (text) => this.show(call, text),
        onTimeout: (timeout) => record({ type: 'call-timed-out', call, ...timeout }),
        onRetry: (retry) => {
          // An attempt that was not billed hands its reservation on to the next.
          const needed = (): Reservation => (mayBeBilled(retry.reason) ? reserved : NOTHING);
          return this.withRoom(call, price, needed, () => record({ type: 'call-retried', call, ...retry }));
        },
      });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const stop = new RunStop('provider', error.message);
      if (ACCOUNT_FAILURES.includes(error.reason)) this.refusal = stop;
      await record({ type: 'call-failed', call, reason: error.reason, message: error.message });
      if (runGoesOn(request, error.reason)) return null;
      throw stop;
    }
    this.answered.add(model);
    const clips = keeps !== 'text' && reply.text.length > LOGGED_TEXT;
    const logged: Reply = clips ? { ...reply, text: shorten(reply.text, LOGGED_TEXT), clipped: true } : reply;
    await record({ type: 'call-finished', call, reply: logged });
    return reply;
  }
}

function runGoesOn({ goesOnAfter }: CallRequest, reason: CallFailure): boolean {
  return !ACCOUNT_FAILURES.includes(reason) && goesOnAfter(reason);
}
