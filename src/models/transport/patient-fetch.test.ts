import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';

/** A server on loopback, which can stand for a proxy. It answers with its name, and refuses tunnels. */
async function serve(name) {
  const seen = [];
  const server = createServer(({ method, url }, response) => {
    seen.push(`${method} ${url}`);
    response.end(name);
  });
  server.on('connect', ({ url, headers }, socket) => {
    seen.push(`CONNECT ${url} ${headers.authorization ?? 'without the key'}`);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { seen, port, url: `http://127.0.0.1:${port}` };
}

async function post(url) {
  const { patientFetch } = await import('./patient-fetch');
  const response = await patientFetch(url, { method: 'POST', body: '{}', headers: { authorization: 'key' } });
  return response.text();
}

beforeEach(() => {
  vi.resetModules();
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  // Every name leads to loopback, so that no request can leave this machine.
  const { lookup } = dns;
  vi.spyOn(dns, 'lookup').mockImplementation((_, ...rest) => lookup('127.0.0.1', ...rest));
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

it("turns off Node's own limits on a silent server, with a proxy and without", async () => {
  const [server, proxy] = [await serve('server'), await serve('proxy')];
  vi.stubEnv('HTTP_PROXY', proxy.url);
  const limits = [];
  const note = ({ request }) => limits.push(request.headersTimeout, request.bodyTimeout);
  subscribe('undici:request:create', note);
  onTestFinished(() => void unsubscribe('undici:request:create', note));
  await post(server.url);
  await post(`http://model.test:${server.port}`);
  expect(limits).toEqual([0, 0, 0, 0]);
});

it('goes through HTTP_PROXY, except to loopback and to the hosts in NO_PROXY', async () => {
  const [{ port }, proxy] = [await serve('server'), await serve('proxy')];
  vi.stubEnv('HTTP_PROXY', proxy.url);
  vi.stubEnv('NO_PROXY', 'near.test');
  const hosts = ['far.test', 'near.test', 'localhost', '127.0.0.1'];
  const answers = await Promise.all(hosts.map((host) => post(`http://${host}:${port}/v1`)));
  expect(answers).toEqual(['proxy', 'server', 'server', 'server']);
  expect(proxy.seen).toEqual([`POST http://far.test:${port}/v1`]);
});

it('asks HTTPS_PROXY for a tunnel, and does not show it the key', async () => {
  const [{ port }, proxy] = [await serve('server'), await serve('proxy')];
  vi.stubEnv('HTTPS_PROXY', proxy.url);
  await expect(post(`https://far.test:${port}/v1`)).rejects.toThrow();
  expect(proxy.seen).toEqual([`CONNECT far.test:${port} without the key`]);
});

it('names a proxy variable that holds no address, and still reaches loopback', async () => {
  const { url, port } = await serve('server');
  vi.stubEnv('HTTPS_PROXY', 'me:secret@proxy');
  await expect(post(`http://far.test:${port}`)).rejects.toThrow(/^HTTPS_PROXY(?!.*secret)/);
  expect(await post(url)).toBe('server');
});
