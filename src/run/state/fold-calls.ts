import { retrySchema } from '../../models/call';
import { needsAfter } from '../../models/thinking';
import { chargeFor } from '../limits/ceilings';
import type { CommonEventOf } from '../log/events';
import { NO_CALLS, type Call } from './calls';
import type { Draft } from './draft';

/** What the events of model calls do to the state. */
export const CALL_HANDLERS = {
  'call-started'(draft: Draft, event: CommonEventOf<'call-started'>): void {
    const { call: id, key } = event;
    if (id !== draft.calls.length + 1) throw new Error(`Call ${id} is out of order.`);
    store(draft, {
      id,
      key,
      kind: event.kind,
      generation: event.generation,
      round: event.round,
      provider: event.provider,
      model: event.model,
      system: event.system,
      prompt: event.prompt,
      digest: event.digest,
      reserved: event.reserved,
      price: event.price,
      status: 'calling',
      startedAt: event.time,
      endedAt: null,
      retries: [],
      reply: null,
      failure: null,
    });
    draft.callsByKey.set(key, id);
  },
  'call-timed-out': (): void => undefined,
  'call-retried'(draft: Draft, event: CommonEventOf<'call-retried'>): void {
    const retry = { ...retrySchema.parse(event), time: event.time };
    updateCall(draft, event.call, ({ retries }) => ({ retries: [...retries, retry] }));
  },
  'call-finished'(draft: Draft, { call, time, reply }: CommonEventOf<'call-finished'>): void {
    const { model, kind, reserved } = updateCall(draft, call, () => ({
      status: 'answered',
      endedAt: time,
      reply,
    }));
    draft.needs.set(model, needsAfter(draft.needs.get(model), reply, kind, reserved.outputTokens));
  },
  'call-failed'(draft: Draft, { call, time, reason, message }: CommonEventOf<'call-failed'>): void {
    updateCall(draft, call, () => ({ status: 'failed', endedAt: time, failure: { reason, message } }));
  },
};

export function interruptCalls(draft: Draft): void {
  // A round ends only when its calls have, so only the last round can have calls in flight.
  const last = draft.calls.at(-1);
  const earlier = draft.calls.findLastIndex(
    ({ generation, round }) => generation !== last?.generation || round !== last.round,
  );
  for (const { id, status } of draft.calls.slice(earlier + 1)) {
    if (status === 'calling') updateCall(draft, id, () => ({ status: 'interrupted' }));
  }
}

function updateCall(draft: Draft, id: number, change: (old: Call) => Partial<Call>): Call {
  const old = draft.calls[id - 1];
  if (!old) throw new Error(`There is no call ${id}.`);
  const call = { ...old, ...change(old) };
  store(draft, call);
  return call;
}

/** Puts a call in its place, and replaces what it was charged before by what it is charged now. */
function store(draft: Draft, call: Call): void {
  const old = draft.calls[call.id - 1];
  const before = old ? chargeFor(old) : NO_CALLS.charged;
  const after = chargeFor(call);
  draft.calls[call.id - 1] = call;
  draft.charged = {
    tokens: draft.charged.tokens - before.tokens + after.tokens,
    costUsd: draft.charged.costUsd - before.costUsd + after.costUsd,
  };
}
