import { messageOf } from '../../base/wording';
import type { Clock } from '../clock';
import type { Connection } from '../connection';
import { classify } from '../errors/classify';
import { CallFault } from '../errors/fault';
import { patientFetch } from './patient-fetch';

const ERROR_BODY_LENGTH = 64 * 1024;

/** Only the headers that the provider needs: any other, even `user-agent`, can fail a page's preflight. */
function headersFor({ provider, key }: Connection): Record<string, string> {
  const keyed = (name: string, value: string): Record<string, string> =>
    key === '' ? {} : { [name]: value };
  if (provider === 'google') return keyed('x-goog-api-key', key);
  if (provider !== 'anthropic') return keyed('authorization', `Bearer ${key}`);
  return {
    ...keyed('x-api-key', key),
    'anthropic-version': '2023-06-01',
    'anthropic-dangerous-direct-browser-access': 'true',
  };
}

export interface Outgoing {
  readonly url: string;
  readonly signal: AbortSignal;
  /** Posted as JSON. Without it the request is a GET. */
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
}

/** The one way by which a key leaves. Resolves with a 2xx response, and throws a Fault for anything else. */
export async function send(connection: Connection, outgoing: Outgoing, clock: Clock): Promise<Response> {
  const { url, signal, body, headers } = outgoing;
  const response = await patientFetch(url, {
    method: body ? 'POST' : 'GET',
    headers: { ...headers, ...headersFor(connection), ...(body && { 'content-type': 'application/json' }) },
    body: body && JSON.stringify(body),
    signal,
    // A followed redirect takes `x-api-key` to the new host, and a page is not told which host that is.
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

/** Node hides the reason behind "fetch failed", with one error for each address that it tried. */
export function causeOf(error: unknown): string {
  if (error instanceof AggregateError && error.errors.length > 0) return causeOf(error.errors[0]);
  return error instanceof Error && error.cause !== undefined ? causeOf(error.cause) : messageOf(error);
}

/** The body as it arrives. Safari cannot iterate over a stream. */
export async function* textOf(response: Response): AsyncGenerator<string> {
  if (!response.body) return;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  while (true) {
    const { done, value } = await reader.read().catch((error: unknown) => {
      throw new CallFault('streamInterrupted', causeOf(error));
    });
    if (done) return;
    yield decoder.decode(value, { stream: true });
  }
}

/** The body, or its start once that is longer than `length`. */
export async function readUpTo(response: Response, length: number): Promise<string> {
  let text = '';
  for await (const piece of textOf(response)) {
    text += piece;
    if (text.length > length) break;
  }
  return text;
}
