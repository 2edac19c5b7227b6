import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import {
  completion,
  dig,
  event,
  EVENTS,
  MODEL_LISTS,
  readQuestion,
  STREAM_ERRORS,
  wholeResponse,
  type Dialect,
  type Spoken,
} from './provider-wire';

export interface ProviderRequest {
  readonly system: string;
  readonly prompt: string;
  readonly schema?: object;
  readonly body: Record<string, unknown>;
  readonly headers: IncomingHttpHeaders;
  /** With the query. */
  readonly path: string;
  /** From 0. Calls and listings are counted apart. */
  readonly index: number;
}

/** A body that is not a string is sent as JSON. */
interface HttpAnswer {
  readonly status: number;
  readonly body?: unknown;
  readonly headers?: Record<string, string>;
}

export type Answer =
  | string
  | Spoken
  | HttpAnswer
  /** `stall` begins a stream and stays silent. `cut-stream` closes it in good order, but too early. */
  | { readonly fault: 'hang' | 'stall' | 'reset' | 'cut-stream' | 'reset-in-stream' | 'error-in-stream' }
  | { readonly raw: (response: ServerResponse) => void };

export interface ProviderOptions {
  /** Answers `GET /models` in place of the usual list. */
  readonly models?: (request: ProviderRequest) => Answer | Promise<Answer>;
  /** False for a server that has not been opened to pages. */
  readonly cors?: boolean;
}

export interface Provider {
  /** The base URL, ending in /v1. */
  readonly url: string;
  /** The calls so far, without preflights and listings. */
  readonly requests: ProviderRequest[];
  readonly listings: ProviderRequest[];
  close(): Promise<void>;
}

/** No `user-agent`, so that a request which sets one fails its preflight. */
const ALLOWED_HEADERS: Record<Dialect, string> = {
  openai: 'authorization, api-key, content-type',
  responses: 'authorization, api-key, content-type',
  anthropic:
    'x-api-key, content-type, anthropic-version, anthropic-beta, anthropic-dangerous-direct-browser-access',
  google: 'x-goog-api-key, content-type',
};
const CALL_PATH =
  /^\/v1\/(chat\/completions|responses|messages|models\/[^/]+:streamGenerateContent\?alt=sse)$/;
const AZURE_PATH =
  /^\/openai\/(v1\/(chat\/completions|responses)$|deployments\/[^/]+\/chat\/completions\?api-version=)/;

/** A scripted provider on loopback. It speaks the wire format that the path, or a listing's headers, ask for. */
export async function startProvider(
  respond: (request: ProviderRequest) => Answer | Promise<Answer>,
  options: ProviderOptions = {},
): Promise<Provider> {
  const requests: ProviderRequest[] = [];
  const listings: ProviderRequest[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: path = '', method, headers } = incoming;
    const names = `${Object.keys(headers).join()},${headers['access-control-request-headers']}`;
    const dialect = dialectOf(path, names);
    const open = dialect !== 'anthropic' || names.includes('anthropic-dangerous-direct-browser-access');
    // No header is exposed, so a page cannot read `retry-after`.
    if (headers.origin && open && options.cors !== false) {
      response.setHeader('access-control-allow-origin', '*');
      if (method === 'OPTIONS') response.setHeader('access-control-allow-headers', ALLOWED_HEADERS[dialect]);
    }
    if (method === 'OPTIONS') return void response.writeHead(204).end();

    const listing = method === 'GET' && /^\/v1\/models(\?|$)/.test(path);
    if (!listing && !(method === 'POST' && (CALL_PATH.test(path) || AZURE_PATH.test(path)))) {
      return sendHttp(response, { status: 404, body: { error: { message: `No route ${method} ${path}` } } });
    }
    const body: Record<string, unknown> = listing ? {} : JSON.parse(await readText(incoming));
    const seen = listing ? listings : requests;
    const request = { ...readQuestion(dialect, body), body, headers, path, index: seen.length };
    seen.push(request);
    const list = options.models ?? (() => ({ status: 200, body: MODEL_LISTS[dialect] }));
    send(response, dialect, request, await (listing ? list : respond)(request));
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      // A 400 is never retried, so a faulty script shows at once.
      const message = `The scripted provider threw: ${String(error)}`;
      if (response.headersSent) response.destroy();
      else sendHttp(response, { status: 400, body: { error: { message } } });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    listings,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function dialectOf(path: string, headerNames: string): Dialect {
  if (path.includes('/chat/completions')) return 'openai';
  if (path.endsWith('/responses')) return 'responses';
  if (path.endsWith('/messages') || headerNames.includes('anthropic-version')) return 'anthropic';
  return path.includes('GenerateContent') || headerNames.includes('x-goog-api-key') ? 'google' : 'openai';
}

function sendHttp(response: ServerResponse, { status, body = '', headers }: HttpAnswer): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

function send(response: ServerResponse, dialect: Dialect, request: ProviderRequest, answer: Answer): void {
  if (typeof answer === 'string') return send(response, dialect, request, { text: answer });
  if ('raw' in answer) return answer.raw(response);
  if ('status' in answer) return sendHttp(response, answer);
  const beginStream = () => response.writeHead(200, { 'content-type': 'text/event-stream' });

  if ('fault' in answer) {
    if (answer.fault === 'hang') return;
    if (answer.fault === 'reset') return void response.destroy();
    const start = EVENTS[dialect]({ text: '{"unfinished": [' }, request.body).content.join('');
    beginStream().write(start, () => {
      if (answer.fault === 'reset-in-stream') response.destroy();
      if (answer.fault === 'cut-stream') response.end();
      if (answer.fault === 'error-in-stream') response.end(event(STREAM_ERRORS[dialect]));
    });
    return;
  }

  const tokens = (text: string) => Math.ceil(text.length / 4);
  const counted = { input: tokens(request.system + request.prompt), output: tokens(answer.text) };
  const spoken = { ...answer, usage: answer.usage === undefined ? counted : answer.usage };
  if ((dialect === 'openai' || dialect === 'responses') && dig(request.body, 'stream') !== true) {
    return sendHttp(response, {
      status: 200,
      body: (dialect === 'openai' ? completion : wholeResponse)(spoken),
    });
  }
  const { content, ending } = EVENTS[dialect](spoken, request.body);
  beginStream();
  for (const item of [...content, ...ending]) response.write(item);
  response.end();
}
