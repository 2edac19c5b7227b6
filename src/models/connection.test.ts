import { expect, it } from 'vitest';
import { addressFault, needsKey, PROVIDERS, tidyConnection } from './connection';
import { explain } from './errors/advice';
import { CallFault } from './errors/fault';
import { redact } from './errors/redact';

it.each([
  ['azure', '', true],
  ['azure', 'https://mine.openai.azure.com/openai/v1', true],
  ['compatible', 'https://mine.services.ai.azure.com', true],
  ['azure', 'https://gateway.example.test', false],
  ['openai', PROVIDERS.openai.baseUrl, true],
  ['compatible', '', false],
] as const)('%s at %j needs a key: %s', (provider, baseUrl, needed) => {
  expect(needsKey({ provider, baseUrl })).toBe(needed);
});

it.each([
  ['', 'Enter'],
  ['localhost:8080/v1', 'http://'],
  ['ftp://example.test', 'http://'],
  ['http://example.test:port', 'not a valid URL'],
  ['https://me:hunter2@example.test/v1', 'password'],
  ['https://example.test/v1?key=hunter2', '"?"'],
  ['https://example.test/sk-hunter2-0123456789/v1', 'hold a key'],
])('refuses the address %j without repeating a secret', (address, words) => {
  expect(addressFault(address)).toContain(words);
  expect(addressFault(address)).not.toContain('hunter2');
});

it.each([
  ['compatible', ' http://example.test/v1// ', 'http://example.test/v1'],
  ['compatible', 'http://example.test/api/chat/completions/', 'http://example.test/api'],
  ['compatible', 'http://[::1]:8080', 'http://[::1]:8080'],
  ['ollama', 'http://example.test:11434', 'http://example.test:11434/v1'],
  ['ollama', 'http://example.test/ollama/api/chat', 'http://example.test/ollama/v1'],
  ['ollama', 'http://example.test/v1/chat/completions', 'http://example.test/v1'],
  ['anthropic', 'https://example.test/v1/messages', 'https://example.test/v1'],
  ['openrouter', 'https://openrouter.ai/', PROVIDERS.openrouter.baseUrl],
])('reads the %s address %j as %s', (provider, baseUrl, tidy) => {
  expect(addressFault(baseUrl)).toBeNull();
  expect(tidyConnection({ provider, baseUrl, key: '', model: '' }).baseUrl).toBe(tidy);
});

it.each([
  ['ollama', 'OLLAMA_ORIGINS'],
  ['compatible', '--cors'],
  ['openai', 'CORS'],
])('blames CORS for a lost connection to %s only in a page', (provider, words) => {
  const connection = { provider, baseUrl: 'http://example.test/v1', key: '', model: 'm' };
  const lost = new CallFault('connectionLost', 'Failed to fetch');
  expect(explain(lost, connection, true).message).toContain(words);
  expect(explain(lost, connection, false).message).not.toContain(words);
});

it.each([
  ['x', 'max_tokens: bad key x.', 'max_tokens: bad key [key].'],
  ['ab/cd+ef"12345', 'ab%2Fcd%2Bef%2212345 or ab\\/cd+ef\\"12345', '[key] or [key]'],
  ['', 'no key', 'no key'],
])('removes the key %j from an error, however it is spelt', (key, text, clean) => {
  expect(redact(text, key)).toBe(clean);
});
