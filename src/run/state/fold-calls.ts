import { chargeFor } from '../limits/ceilings';
import type { RunEvent } from '../log/events';
import type { Call } from './calls';
import type { Draft } from './draft';

type CallEvent = Extract<RunEvent, { call: number }>;

export function applyCallEvent(draft: Draft, event: CallEvent): void {
  const { call: id, time } = event;
  switch (event.type) {
    case 'call-started': {
      const { key, kind, generation, round, provider, model, system, prompt, digest, reserved, price } =
        event;
      if (id !== draft.calls.length + 1) throw new Error(`Call ${id} is out of order.`);
      store(draft, {
        id,
        key,
        kind,
        generation,
        round,
        provider,
        model,
        system,
        prompt,
        digest,
        reserved,
        price,
        status: 'calling',
        startedAt: time,
        endedAt: null,
        retries: [],
        reply: null,
        failure: null,
      });
      draft.callsByKey.set(key, id);
      break;
    }
    case 'call-timed-out':
      break;
    case 'call-retried': {
      const { attempt, maxRetries, delayMs, reason, detail, offline } = event;
      const retry = { attempt, maxRetries, delayMs, reason, detail, time, ...(offline && { offline }) };
      updateCall(draft, id, ({ retries }) => ({ retries: [...retries, retry] }));
      break;
    }
    case 'call-finished':
      updateCall(draft, id, () => ({ status: 'answered', endedAt: time, reply: event.reply }));
      break;
    case 'call-failed': {
      const failure = { reason: event.reason, message: event.message };
      updateCall(draft, id, () => ({ status: 'failed', endedAt: time, failure }));
    }
  }
}

export function interruptCalls(draft: Draft): void {
  // A round ends only when its calls have, so the earlier ones need no look.
  const last = draft.calls.at(-1);
  const earlier = draft.calls.findLastIndex(
    ({ generation, round }) => generation !== last?.generation || round !== last.round,
  );
  for (const { id, status } of draft.calls.slice(earlier + 1)) {
    if (status === 'calling') updateCall(draft, id, () => ({ status: 'interrupted' }));
  }
}

function updateCall(draft: Draft, id: number, change: (old: Call) => Partial<Call>): void {
  const old = draft.calls[id - 1];
  if (!old) throw new Error(`There is no call ${id}.`);
  store(draft, { ...old, ...change(old) });
}

function store(draft: Draft, call: Call): void {
  const old = draft.calls[call.id - 1];
  const before = old ? chargeFor(old) : { tokens: 0, costUsd: 0 };
  const after = chargeFor(call);
  draft.calls[call.id - 1] = call;
  draft.charged = {
    tokens: draft.charged.tokens - before.tokens + after.tokens,
    costUsd: draft.charged.costUsd - before.costUsd + after.costUsd,
  };
}
