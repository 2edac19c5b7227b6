import { messageOf } from '../../base/wording';
import { isAzure } from '../azure';
import type { CallFailure } from '../call';
import type { Clock } from '../clock';
import type { Connection } from '../connection';
import { classify } from '../errors/classify';
import { CallFault } from '../errors/fault';
import { patientFetch } from './patient-fetch';

const ERROR_BODY_LENGTH = 64 * 1024;

/** Returns only the headers that the provider needs. The SDK adds `user-agent`, which can fail a page's preflight. */
function headersFor({ provider, baseUrl, key }: Connection): Record<string, string> {
  const keyed = (name: string, value = key): Record<string, string> => (key === '' ? {} : { [name]: value });
  if (provider === 'google') return keyed('x-goog-api-key');
  // Azure takes a key in a header of its own, and a Microsoft Entra token, which is a JWT, as a bearer's.
  if (isAzure({ provider, baseUrl }) && !/^eyJ.*\./.test(key)) return keyed('api-key');
  if (provider !== 'anthropic') return keyed('authorization', `Bearer ${key}`);
  return {
    ...keyed('x-api-key'),
    'anthropic-version': '2023-06-01',
    'anthropic-dangerous-direct-browser-access': 'true',
  };
}

export interface HttpRequest {
  readonly url: string;
  readonly signal?: AbortSignal;
  /** The body is posted as JSON. Without it the request is a GET. */
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
}

/** Sends a request with the key, which no other function does. Throws a `CallFault` unless the status is 2xx. */
export async function send(connection: Connection, request: HttpRequest, clock: Clock): Promise<Response> {
  const { url, signal, body, headers } = request;
  const response = await patientFetch(url, {
    method: body ? 'POST' : 'GET',
    headers: { ...headers, ...headersFor(connection), ...(body && { 'content-type': 'application/json' }) },
    body: body && JSON.stringify(body),
    signal,
    // The SDK would follow a redirect, which takes `x-api-key` to a host that a page is not even told of.
    redirect: 'manual',
    credentials: 'omit',
  }).catch((error: unknown) => {
    throw new CallFault('connectionLost', causeOf(error));
  });
  if (response.ok) return response;
  // A page sees a redirect as status 0.
  if (response.status < 400) {
    const target = response.headers.get('location') ?? 'another address';
    throw new CallFault('badRequest', `The server redirects to ${target}, and redirects are not followed.`);
  }
  const text = await readUpTo(response, ERROR_BODY_LENGTH).catch(() => '');
  throw classify(response, text, clock.now());
}

/** Returns the innermost message. Node hides it behind "fetch failed", with one error for each address that it tried. */
export function causeOf(error: unknown): string {
  if (error instanceof AggregateError && error.errors.length > 0) return causeOf(error.errors[0]);
  return error instanceof Error && error.cause !== undefined ? causeOf(error.cause) : messageOf(error);
}

/** Yields a stream's items, since Safari can't iterate over a stream. A failure is thrown as a fault with this reason. */
export async function* itemsOf<Item>(
  stream: ReadableStream<Item>,
  reason: CallFailure,
): AsyncGenerator<Item> {
  const reader = stream.getReader();
  while (true) {
    const { done, value } = await reader.read().catch((error: unknown) => {
      throw error instanceof CallFault ? error : new CallFault(reason, causeOf(error));
    });
    if (done) return;
    yield value;
  }
}

/** Yields the body's text as it arrives. */
export async function* textOf({ body }: Response): AsyncGenerator<string> {
  if (!body) return;
  const decoder = new TextDecoder();
  for await (const bytes of itemsOf(body, 'streamInterrupted')) yield decoder.decode(bytes, { stream: true });
}

/** Reads the body, and stops early once it is longer than `length`. */
export async function readUpTo(response: Response, length: number): Promise<string> {
  let text = '';
  for await (const piece of textOf(response)) {
    text += piece;
    if (text.length > length) break;
  }
  return text;
}
