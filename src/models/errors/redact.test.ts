import { describe, expect, it } from 'vitest';
import { delta, refusal, scriptedModel, stream } from '../../test-support/provider-harness';
import { listModels, testConnection } from '../test-connection';
import { redact, redactedText } from './redact';
import fc from 'fast-check';

const key = 'sk-Zq7/Xw9+Lm3Tb5Rk8Vn2=Jd4H';
const { signal } = new AbortController();
const each = (spell) => [...key].map((character) => spell(character.charCodeAt(0).toString(16))).join('');
const ECHOES = [
  key,
  key.replace('/', '\\/'),
  key.replace('/', '\\\\\\/'),
  key.replace('+', '\\u002B').replace('=', '\\u003d'),
  each((hex) => `\\u00${hex}`),
  encodeURIComponent(key),
  encodeURIComponent(encodeURIComponent(key)),
  each((hex) => `%${hex}`),
  key.replace('/', '&#x2F;').replace('+', '&#43;'),
  key.slice(0, 16),
  key.slice(-14),
  `${key.slice(0, 8)}${'*'.repeat(16)}${key.slice(-4)}`,
  `sk-...${key.slice(-4)}`,
  `****${key.slice(-4)}`,
  `${key.slice(0, 7)}…`,
];

describe.each(ECHOES)('the echo %s', (echo) => {
  it('reaches no retry, error, streamed text or reply', async () => {
    const said = `Got "${echo}".`;
    const script = [
      { status: 502, body: said },
      stream({ error: { message: said } }),
      stream(...[...said].map((character) => delta(character)), '[DONE]'),
      refusal(401, said),
    ];
    const { ask, fail, retries } = await scriptedModel('compatible', script, { key });
    const seen = [];
    const clean = 'Got "[key]".';
    expect((await ask({}, { onText: (text) => seen.push(text) })).text).toBe(clean);
    expect(seen.filter((text) => !clean.startsWith(text))).toEqual([]);
    expect(seen.at(-1)).toBe(clean);
    expect(retries.map(({ detail }) => detail)).toEqual([`HTTP 502: ${clean}`, clean]);
    expect((await fail()).message).toContain('(HTTP 401: Got "[key]")');
  });
});

it('gives the same reply wherever the stream is split', () => {
  const parts = fc.array(fc.oneof(fc.constantFrom(...ECHOES), fc.string()));
  const property = fc.property(parts, fc.integer({ min: 1, max: 40 }), (pieces, size) => {
    const text = pieces.join('');
    const collected = redactedText(key);
    for (let start = 0; start < text.length; start += size) collected.add(text.slice(start, start + size));
    expect(collected.whole()).toBe(redact(text, key));
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  ['sk-no-key-required', '{"required": "**required**", "note": "a risk... 50%25 \\u0041"}'],
  ['key-123456789012345', '{"rate": 0.123456789012345}'],
])('leaves alone what only resembles the key %s', (given, text) => {
  expect(redact(text, given)).toBe(text);
});

it('keeps the key out of a list of models, and out of the address of its next page', async () => {
  const body = { data: [{ id: 'a' }, { id: `for-${key}` }], has_more: true, last_id: key };
  const models = () => ({ status: 200, body });
  const { connection, server } = await scriptedModel('anthropic', [], { key, models });
  expect(await listModels(connection, signal)).toEqual([{ id: 'a' }]);
  expect(server.listings.map(({ path }) => path)).toEqual(['/v1/models']);
});

it.each([
  { status: 200, body: { echo: key } },
  { status: 302, headers: { location: `/login?token=${encodeURIComponent(key)}` } },
  { status: 403, body: `<html><title>${key.replace('/', '&#47;')}</title></html>` },
])('keeps the key out of a failed listing and call (%#)', async (answer) => {
  const { connection, fail } = await scriptedModel('compatible', [answer], { key, models: () => answer });
  const { outcome } = await testConnection({ ...connection, model: '' }, signal);
  for (const { message } of [outcome, await fail()]) {
    expect(message).toContain('[key]');
    expect(message).not.toMatch(/Zq7|Jd4H/);
  }
});
