import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { pageFiles } from './page-files';

test('a malformed request is refused, and the server goes on', async () => {
  const server = createServer(pageFiles(import.meta.dirname)).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const statusOf = async (range, path = '/page-files.ts') => {
    const options = { host: '127.0.0.1', port: server.address().port, path, agent: false };
    const [response] = await once(get({ ...options, headers: range ? { range } : {} }), 'response');
    return response.resume().statusCode;
  };
  for (const range of [
    'bytes=9-2',
    'bytes=a-b',
    'bytes=-',
    'bytes=5--1',
    'x',
    'bytes=999999-',
    `bytes=0-${'9'.repeat(30)}`,
  ])
    expect(await statusOf(range)).toBe(416);
  for (const path of ['/%', '/%00', `/${'a'.repeat(5000)}`, '//', '*'])
    expect([400, 404]).toContain(await statusOf(undefined, path));
  expect([await statusOf('bytes=2-9'), await statusOf('bytes=-5'), await statusOf()]).toEqual([
    206, 200, 200,
  ]);
});
