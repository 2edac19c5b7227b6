import { isList, isRecord } from '../../../base/json';
import { inMegabytes, LIMITS } from '../../../base/limits';
import { parseJson } from '../../../base/parse-json';
import { CallFault } from '../../errors/fault';
import { textOf } from '../http';
import { unreadSize } from './unread-size';

export type WireEvent = Readonly<Record<string, unknown>>;
export const DONE = '[DONE]';

/** JSON may take six characters for a byte of the reply. */
const EVENT_LENGTH = 7 * LIMITS.replyBytes;

/** Events wrap each token in some hundred characters. This bounds a stream of nothing but comments or wrapping. */
const BODY_LENGTH = 32 * LIMITS.replyBytes;
/** No model writes this many tokens, so a stream of more events has no end. */
const MOST_EVENTS = 500_000;

export function tooLarge(): CallFault {
  return new CallFault('replyTooLarge', `The limit for one reply is ${inMegabytes(LIMITS.replyBytes)}.`);
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  let open = '';
  let length = 0;
  for await (const piece of textOf(response)) {
    if ((length += piece.length) > BODY_LENGTH) throw tooLarge();
    const [first = '', ...others] = piece.split('\n');
    open += first;
    if (open.length > EVENT_LENGTH) throw tooLarge();
    for (const line of others) {
      yield open;
      open = line;
    }
  }
  yield open;
}

function eventsIn(text: string): WireEvent[] {
  const value: unknown = parseJson(text);
  return (isList(value) ? value : [value]).filter(isRecord);
}

/** Yields a body's events, and throws once those that we have no use for, such as tool calls, pass the limit. */
export async function* eventsOf(response: Response): AsyncGenerator<WireEvent | typeof DONE> {
  let count = 0;
  let unread = 0;
  for await (const event of objectsIn(response)) {
    unread += unreadSize(event);
    if (++count > MOST_EVENTS || unread > LIMITS.replyBytes) throw tooLarge();
    yield event;
  }
}

/**
 * Yields the JSON objects in a 2xx body, whatever its content type says. The SDK's parser is not enough: it finds
 * nothing in one JSON document, in JSON lines, in events that no blank line follows, or in an `error:` field,
 * and compatible servers send all of these.
 */
async function* objectsIn(response: Response): AsyncGenerator<WireEvent | typeof DONE> {
  let streamed = false;
  let pending = '';
  for await (const untrimmed of linesOf(response)) {
    const line = untrimmed.trim();
    if ((streamed || pending === '') && /^(:|event:|id:|retry:)/.test(line)) {
      streamed = true;
      continue;
    }
    // llama.cpp has sent errors in a field of their own.
    const field = /^(data|error):/.exec(line)?.[1];
    const data = field === undefined ? line : line.slice(field.length + 1).trim();
    streamed ||= field !== undefined;
    if (field === 'error') yield { error: parseJson(data) ?? data };
    else if (data === DONE) {
      // An event that could not be read may have held part of the reply.
      if (pending !== '') throw unreadable(pending);
      yield DONE;
    } else if (line === '' && streamed && pending !== '') {
      if (pending.startsWith('{') && eventsIn(pending).length === 0) throw unreadable(pending);
      yield* eventsIn(pending);
      pending = '';
    } else if (data !== '') {
      const events = pending === '' ? eventsIn(data) : [];
      if (events.length === 0) pending += `${data}\n`;
      if (pending.length > EVENT_LENGTH) throw tooLarge();
      yield* events;
    }
  }
  if (pending === '') return;
  const events = eventsIn(pending);
  if (events.length === 0)
    throw streamed || pending.startsWith('{') ? unreadable(pending) : notAnApi(pending);
  yield* events;
}

function unreadable(text: string): CallFault {
  return new CallFault(
    'streamInterrupted',
    `The answer holds broken JSON, ${text.length - 1} characters long.`,
  );
}

export function notAnApi(text: string): CallFault {
  const what = text.startsWith('<') ? 'a web page' : text.trim();
  return new CallFault('badRequest', `The address does not answer like a model's API. It sent: ${what}`);
}
