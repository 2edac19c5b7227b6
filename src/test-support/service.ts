import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Posted {
  readonly config: Record<string, never>;
  readonly headers: IncomingHttpHeaders;
  readonly index: number;
}

type Answer = readonly [status: number, body: unknown, headers?: Record<string, string>] | 'reset';

/** A user's own service, on loopback and open to pages. It keeps every request but the preflights. */
export async function startService(answer: (posted: Posted) => Answer | Promise<Answer>) {
  const posts: Posted[] = [];
  const server = createServer(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', 'content-type, idempotency-key');
    if (request.method === 'OPTIONS') return response.end();
    const posted = {
      ...JSON.parse((await text(request)) || '{}'),
      headers: request.headers,
      index: posts.length,
    };
    posts.push(posted);
    const answered = await answer(posted);
    if (answered === 'reset') return request.socket.destroy();
    const [status, body, headers] = answered;
    return response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/measure`,
    posts,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
