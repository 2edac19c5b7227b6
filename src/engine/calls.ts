import pLimit from 'p-limit';
import { LOGGED_TEXT } from '../base/limits';
import { shorten } from '../base/wording';
import type { CallFailure, Price, Reply, Reservation } from '../models/call';
import { digestOf } from '../models/digest';
import { ModelError, type Model } from '../models/model';
import { callPriceAt } from '../models/prices';
import { isCutByThinking } from '../models/thinking';
import { ceilingStop, chargeOf, mayBeBilled } from '../run/limits/ceilings';
import { RunStop } from '../run/limits/stop';
import type { Call } from '../run/state/calls';
import { capAfterCut, describeCut } from './asking/cut-off';
import { MOST_WASTED, WasteCount } from './asking/waste';
import type { Context } from './context';
import type { Question } from './question';
import { fittedToCeilings, reservationFor } from './asking/reservation';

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
  /** Why nothing in a reply can be used, or null if something can. By default, any reply can. */
  readonly faultIn?: (reply: Reply) => string | null;
  /** Calls with nothing usable are counted in a row within their series. By default, a run has one series. */
  readonly series?: string;
  /** The reply becomes a score, so the search can't do without it as it can without a proposal. */
  readonly isScored?: boolean;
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
  /** Until a usable reply shows that a model's key works and its cap is enough, calls to it go one at a time. */
  private readonly answered = new Set<Model>();
  private readonly waste = new WasteCount();
  private refusal: RunStop | null = null;
  /** Calls begin in the order in which they were asked for, also when one has to wait for room. */
  private readonly inTurn = pLimit(1);
  /** Checking the ceilings and recording a reservation happen together, so that two attempts can't both take the last room. */
  private readonly charging = pLimit(1);

  constructor(private readonly context: Context) {}

  /**
   * Gives the logged reply to a request, and otherwise sends it. A reply that was cut off with nothing usable is asked
   * for again only with more room. Throws a `RunStop` if the run can't go on.
   */
  async ask(request: CallRequest): Promise<Answer> {
    const { state } = this.context;
    const { key, question } = request;
    const logged = state.calls[(state.callsByKey.get(key) ?? 0) - 1];
    if (logged?.failure && runGoesOn(request, logged.failure.reason)) return { call: logged.id, reply: null };
    // The run paused for this call, and the user may since have given the server more room.
    const pausedFor = logged && this.lacksScore(logged, request) && this.higherCap(logged, request) === null;
    let answer: Answer =
      logged?.reply && !logged.reply.clipped && !pausedFor
        ? { call: logged.id, reply: logged.reply }
        : await this.call(request);

    for (;;) {
      const call = state.calls[answer.call - 1];
      if (!call || !answer.reply?.cutOff || !request.faultIn?.(answer.reply)) return answer;
      const cap = this.higherCap(call, request);
      if (cap !== null) answer = await this.call(request, { from: call.reserved.outputTokens, to: cap });
      else if (!this.lacksScore(call, request)) return answer;
      // If the model answers other rows and still has no end on this one, the row is at fault.
      else if (pausedFor && state.settings.maxOutputTokens === null && this.hasAnswered(request))
        return answer;
      else throw (this.refusal ??= new RunStop('provider', describeCut(call, question, state)));
    }
  }

  private lacksScore({ reply }: Call, { isScored }: CallRequest): boolean {
    return isScored === true && reply !== null && isCutByThinking(reply);
  }

  private hasAnswered({ model, question }: CallRequest): boolean {
    return this.context.state.needs.get(model.name)?.answers[question.kind] !== undefined;
  }

  private higherCap(call: Call, { question, model }: CallRequest): number | null {
    return capAfterCut(call, question, this.context.state, model);
  }

  /** Makes one call. After a cut, `growth` has the cap that was too low, and the one to try if the ceilings allow it. */
  private async call(request: CallRequest, growth = { from: 0, to: 0 }): Promise<Answer> {
    const { state } = this.context;
    const { question, model, price } = request;
    const needed = (): Reservation => {
      const usual = reservationFor(question, state, model);
      if (growth.to > usual.outputTokens) return { ...usual, outputTokens: growth.to };
      const fitted = fittedToCeilings(usual, question, state, request);
      return this.inFlight.size === 0 && fitted.outputTokens > growth.from ? fitted : usual;
    };
    const { call, reply } = await this.inTurn(async () => {
      while (!this.answered.has(model) && this.inFlight.size > 0) await this.nextEnd(null);
      return this.withRoom(null, price, needed, async (reserved) => {
        const call = await this.begin(request, reserved);
        this.inFlight.add(call);
        return { call, reply: this.send(call, request, reserved).finally(() => this.end(call)) };
      });
    });
    return { call, reply: await reply };
  }

  /** Notes whether a new reply is of use, and stops the run at the third in a row that is not. */
  private weigh(id: number, request: CallRequest, reply: Reply): void {
    const { state } = this.context;
    const { model, question, series = '' } = request;
    const call = state.calls[id - 1];
    const fault = request.faultIn?.(reply);
    const isOverlong = request.isScored && reply.cutOff && !isCutByThinking(reply);
    // An overlong output from a model that has answered other rows is a finding about the prompt, and no waste.
    if (!call || !fault || (isOverlong && this.hasAnswered(request))) {
      this.answered.add(model);
      this.waste.noteUse(series);
      return;
    }
    this.answered.delete(model);
    if (!this.waste.noteWaste(series, id, state.calls.length, this.higherCap(call, request) !== null)) return;
    const why = reply.cutOff
      ? describeCut(call, question, state)
      : `${fault} Read the replies of ${model.name} among the run's calls, then resume or choose another model.`;
    throw (this.refusal ??= new RunStop(
      'provider',
      `${MOST_WASTED} calls in a row gave nothing usable. ${why}`,
    ));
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

  private show(call: number, text: string, thinking?: boolean): void {
    try {
      this.context.onText?.(call, text, thinking);
    } catch {
      // An error in a listener must not disturb the run.
    }
  }

  private async begin(request: CallRequest, reserved: Reservation): Promise<number> {
    const { key, generation, round, question, model, price, keeps } = request;
    const { state, record } = this.context;
    const { kind, system, prompt, promptForLog = prompt } = question;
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
      ...(keeps === 'digest' ? { system: '', prompt: '' } : { system, prompt: promptForLog }),
      ...((keeps !== 'text' || promptForLog !== prompt) && { digest: digestOf(`${system}\n${prompt}`) }),
      reserved,
      price: price && callPriceAt(model.provider, price, state.settings.cachedShare),
    });
    return call;
  }

  private async send(call: number, request: CallRequest, reserved: Reservation): Promise<Reply | null> {
    const { state, record, signal } = this.context;
    const { question, model, price, keeps } = request;
    const { kind, system, prompt, schema, effort, stableLength } = question;
    const { retry: policy, retryByKind, temperature } = state.settings;
    const maxOutputTokens = reserved.outputTokens;
    const sent = {
      system,
      prompt,
      schema,
      maxOutputTokens,
      temperature: temperature ?? undefined,
      effort: effort ?? undefined,
      stableLength,
    };
    let reply: Reply;
    try {
      reply = await model.ask(sent, {
        signal,
        policy: { ...policy, ...retryByKind[kind] },
        onText: (text, thinking) => this.show(call, text, thinking),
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
    const clips = keeps !== 'text' && reply.text.length > LOGGED_TEXT;
    const logged: Reply = clips ? { ...reply, text: shorten(reply.text, LOGGED_TEXT), clipped: true } : reply;
    await record({ type: 'call-finished', call, reply: logged });
    this.weigh(call, request, reply);
    return reply;
  }
}

function runGoesOn({ goesOnAfter }: CallRequest, reason: CallFailure): boolean {
  return !ACCOUNT_FAILURES.includes(reason) && goesOnAfter(reason);
}
