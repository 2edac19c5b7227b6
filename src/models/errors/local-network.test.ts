import { afterEach, expect, it, vi } from 'vitest';
import { testConnection } from '../test-connection';

afterEach(() => vi.unstubAllGlobals());

/** The message of a connection test in a browser with these permissions, in which every request fails. */
async function messageIn(page, baseUrl, states) {
  const query = async ({ name }) =>
    states[name] ? { state: states[name] } : Promise.reject(new TypeError(name));
  vi.stubGlobal('isSecureContext', page.startsWith('https:'));
  vi.stubGlobal('location', { href: page });
  vi.stubGlobal('navigator', { permissions: { query } });
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  const connection = { provider: 'ollama', baseUrl, key: '', model: 'm' };
  return (await testConnection(connection, new AbortController().signal)).outcome.message;
}

it.each([
  ['http://localhost:11434', { 'loopback-network': 'denied', 'local-network': 'granted' }],
  ['http://192.168.1.9:11434', { 'loopback-network': 'granted', 'local-network': 'denied' }],
  ['http://gpu.local:11434', { 'local-network-access': 'denied' }],
])('blames the denied permission alone for %s', async (address, states) => {
  const message = await messageIn('https://app.test/', address, states);
  expect(message).toMatch(/denies.*local network access.*site's settings/);
  expect(message).not.toContain('ollama serve');
});

it('asks for https on a page that could never get the permission', async () => {
  const message = await messageIn('http://app.test/', 'http://localhost:11434', {
    'loopback-network': 'denied',
  });
  expect(message).toMatch(/local network access.*Open the page over https/);
});

it('names both causes while the permission is undecided', async () => {
  const message = await messageIn('https://app.test/', 'http://localhost:11434', {
    'loopback-network': 'prompt',
  });
  expect(message).toMatch(/local network access.*ollama serve/);
});

it.each([
  ['https://app.test/', 'http://localhost:11434', { 'loopback-network': 'granted' }],
  ['https://app.test/', 'http://localhost:11434', {}],
  ['https://app.test/', 'https://models.test', { 'local-network-access': 'denied' }],
  ['http://192.168.1.2/', 'http://192.168.1.9:11434', { 'local-network': 'denied' }],
  ['http://localhost:4000/', 'http://localhost:11434', { 'loopback-network': 'denied' }],
])('does not blame the permission from %s for %s (%#)', async (page, address, states) => {
  expect(await messageIn(page, address, states)).not.toContain('permission');
});
