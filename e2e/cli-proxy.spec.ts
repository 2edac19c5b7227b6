import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { TLSSocket } from 'node:tls';
import { expect } from '@playwright/test';
import { scriptedModel } from '../src/test-support/scripted-model';
import { certificateFor } from './support/certificate';
import { test } from './support/cli';
import { SMALL } from './support/workbench';

test('a run reaches an Azure deployment through HTTPS_PROXY, which wants a password', async ({
  paretoscope,
  write,
  provider,
  folder,
}) => {
  const model = await provider(scriptedModel(SMALL));
  const { file, ...certificate } = await certificateFor('models.test', folder);
  const tunnels = new Set();
  // Every tunnel leads to the scripted provider on loopback.
  const proxy = createServer().on('connect', ({ url, headers }, socket) => {
    if (headers['proxy-authorization'] !== `Basic ${btoa('me:right')}`)
      return void socket.end('HTTP/1.1 407 Who\r\n\r\n');
    tunnels.add(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const front = new TLSSocket(socket, { isServer: true, ...certificate });
    const back = connect(Number(new URL(model.url).port), '127.0.0.1');
    front
      .on('error', () => back.destroy())
      .pipe(back.on('error', () => front.destroy()))
      .pipe(front);
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');

  const path = '/openai/deployments/prod/chat/completions?api-version=2024-10-21';
  const args = 'run p.json --proposer model --budget 4 --retries 0 --provider azure --base-url'.split(' ');
  write('p.json', SMALL);
  const runAs = (user) => {
    const address = `http://${user}@127.0.0.1:${proxy.address().port}`;
    const environment = { HTTPS_PROXY: address, https_proxy: address, NODE_EXTRA_CA_CERTS: file };
    return paretoscope([...args, `https://models.test${path}`], {
      ...environment,
      AZURE_OPENAI_API_KEY: 'azure-0123456789',
    });
  };
  const [admitted, refused] = await Promise.all([runAs('me:right'), runAs('me:mistaken')]);
  proxy.close();

  expect(admitted.exitCode, admitted.stderr).toBe(0);
  expect([...tunnels]).toEqual(['models.test:443']);
  expect(model.requests[0]).toMatchObject({ path, headers: { 'api-key': 'azure-0123456789' } });
  expect(model.requests[0].headers['proxy-authorization']).toBeUndefined();
  expect(refused.stderr).toMatch(/407.*Check the address and the password in HTTPS_PROXY/);
  expect(refused.stderr).not.toContain('mistaken');
});
