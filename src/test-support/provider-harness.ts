import { onTestFinished } from 'vitest';
import { DEFAULT_RETRY_POLICY, type Retry } from '../models/call';
import type { Clock } from '../models/clock';
import type { Connection, ProviderName } from '../models/connection';
import { createModel } from '../models/create-model';
import { ModelError, type CallOptions, type ModelRequest } from '../models/model';
import { startProvider, type Answer, type ProviderOptions, type ProviderRequest } from './provider-server';
import { dig } from './provider-wire';

export const KEY = 'sk-test-0123456789abcdef';
export const REQUEST = { system: 'Be brief.', prompt: 'Propose JSON.', maxOutputTokens: 8000 };

/** A clock that moves only when told to. Timers up to `skipUpToMs` fire by themselves, at once. */
export function testClock(skipUpToMs = 0) {
  let time = 0;
  let offline = false;
  let sleeps = 0;
  const timers = new Set<{ due: number; callback: () => void }>();
  const advanceTo = (target: number) => {
    time = Math.max(time, target);
    for (const timer of [...timers]) if (timer.due <= time && timers.delete(timer)) timer.callback();
  };
  const clock: Clock = {
    now: () => time,
    jitter: () => 0,
    isOffline: () => offline,
    watchForSleep() {
      const before = sleeps;
      return () => sleeps > before;
    },
    after(ms, callback) {
      const timer = { due: time + ms, callback };
      timers.add(timer);
      if (ms <= skipUpToMs) queueMicrotask(() => advanceTo(timer.due));
      return () => void timers.delete(timer);
    },
  };
  return {
    ...clock,
    advance: (ms: number) => advanceTo(time + ms),
    pending: () => timers.size,
    setOffline: (value: boolean) => void (offline = value),
    sleep(ms: number) {
      sleeps += 1;
      advanceTo(time + ms);
    },
  };
}

type Script = readonly Answer[] | ((request: ProviderRequest) => Answer | Promise<Answer>);

/** A model in front of a scripted provider, for one unit test. A list's last answer repeats. */
export async function scriptedModel(
  provider: ProviderName,
  script: Script,
  options: ProviderOptions & Partial<Connection> = {},
) {
  const server = await startProvider(
    typeof script === 'function' ? script : ({ index }) => script[Math.min(index, script.length - 1)] ?? '',
    options,
  );
  onTestFinished(() => server.close());
  const { baseUrl = server.url, key = KEY, model: name = 'scripted' } = options;
  const connection = { provider, baseUrl, key, model: name };
  const clock = testClock(DEFAULT_RETRY_POLICY.maxRateLimitWaitMs);
  const model = createModel(connection, clock);
  const retries: Retry[] = [];
  const ask = (request: Partial<ModelRequest> = {}, callOptions: Partial<CallOptions> = {}) =>
    model.ask(
      { ...REQUEST, ...request },
      {
        signal: new AbortController().signal,
        policy: DEFAULT_RETRY_POLICY,
        onRetry: async (retry) => void retries.push(retry),
        ...callOptions,
      },
    );
  const fail = async (...call: Parameters<typeof ask>) => {
    const outcome = await ask(...call).catch((error: unknown) => error);
    if (outcome instanceof ModelError) return outcome;
    throw new Error(`Expected a ModelError, and got ${String(outcome)} ${JSON.stringify(outcome)}`);
  };
  return { server, requests: server.requests, connection, model, clock, retries, ask, fail };
}

/** The answer of a model that first thinks for so many tokens. It is cut off if the request's output cap is too low. */
export function afterThinking(
  tokens: number,
  { body, system, prompt }: ProviderRequest,
  text: string,
): Answer {
  const cap = Number(
    body.max_tokens ?? body.max_completion_tokens ?? dig(body, 'generationConfig', 'maxOutputTokens'),
  );
  const output = Math.min(cap, tokens + Math.ceil(text.length / 4));
  const said = text.slice(0, Math.max(0, output - tokens) * 4);
  const usage = { input: Math.ceil((system + prompt).length / 4), output, thinking: Math.min(cap, tokens) };
  return { text: said, thinking: 'Let me see.', cutOff: said !== text, usage };
}

export function refusal(status: number, message: string, rest: object = {}, headers = {}): Answer {
  return { status, headers, body: { error: { message, ...rest } } };
}

/** A 200 with exactly this body. */
export function rawBody(body: string, contentType = 'text/event-stream'): Answer {
  return { status: 200, body, headers: { 'content-type': contentType } };
}

export function stream(...events: (object | string)[]): Answer {
  const data = events.map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));
  return rawBody(data.map((item) => `data: ${item}\n\n`).join(''));
}

export function delta(content: string, finish_reason: string | null = null) {
  return { choices: [{ delta: { content }, finish_reason }] };
}

export const CONFIG_SCHEMA = {
  type: 'object',
  properties: {
    batch: { type: 'integer', minimum: 1, maximum: 256 },
    mode: { enum: ['auto', 2, true] },
    note: { type: 'string', maxLength: 5000 },
    draft: { type: 'integer', minimum: 1, maximum: 8 },
  },
  required: ['batch', 'mode', 'note'],
  additionalProperties: false,
};

export function closedObject<Properties extends object>(properties: Properties) {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

export function proposalSchema<Config extends object>(config: Config) {
  return closedObject({
    candidates: { type: 'array', minItems: 2, maxItems: 2, items: closedObject({ config }) },
  });
}
