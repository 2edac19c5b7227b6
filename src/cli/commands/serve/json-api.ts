import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, RequestListener } from 'node:http';
import { isRecord } from '../../../base/json';
import { inMegabytes, LIMITS } from '../../../base/limits';
import { parseJson } from '../../../base/parse-json';
import { messageOf } from '../../../base/wording';

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Answers our own page's requests under `/api/`, each of which is a JSON object and carries the token. */
export function jsonApi(
  token: string,
  respond: (route: string, body: Readonly<Record<string, unknown>>, signal: AbortSignal) => Promise<unknown>,
): RequestListener {
  async function answer(request: IncomingMessage, signal: AbortSignal): Promise<unknown> {
    authorise(request, token);
    return respond(request.url?.slice('/api/'.length) ?? '', await bodyOf(request), signal);
  }

  return (request, response) => {
    const send = (status: number, body: unknown): void =>
      void response
        .writeHead(status, {
          'content-type': 'application/json',
          'cache-control': 'no-store',
          'x-content-type-options': 'nosniff',
        })
        .end(JSON.stringify(body ?? null));
    // The signal aborts when nobody waits for the answer any more, as after a reload.
    const waiting = new AbortController();
    response.once('close', () => waiting.abort());
    answer(request, waiting.signal).then(
      (body) => send(200, body),
      (error: unknown) => send(error instanceof HttpError ? error.status : 503, { error: messageOf(error) }),
    );
  };
}

/** Throws unless the request comes from our own page, with the token. The server has checked `Host` already. */
function authorise({ headers, method }: IncomingMessage, token: string): void {
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) {
    throw new HttpError(403, 'Only the workbench at this address may ask.');
  }
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  if (!timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${token}`))) {
    throw new HttpError(401, 'The token is missing or wrong.');
  }
  if (method !== 'POST') throw new HttpError(405, 'Use POST.');
}

async function bodyOf(request: IncomingMessage): Promise<Readonly<Record<string, unknown>>> {
  const limit = 2 * LIMITS.problemBytes;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > limit)
      throw new HttpError(413, `The request passes the limit of ${inMegabytes(limit)}.`);
    chunks.push(chunk);
  }
  const body = parseJson(Buffer.concat(chunks).toString());
  if (!isRecord(body)) throw new HttpError(400, 'The request must be a JSON object.');
  return body;
}
