import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../../base/limits';
import { delta, rawBody, scriptedModel, stream } from '../../../test-support/provider-harness';
import { eventsOf } from './events';
import fc from 'fast-check';

const json = JSON.stringify;
const WHOLE = { choices: [{ message: { content: 'hello' } }] };

describe('a compatible server', () => {
  it.each([
    ['plain JSON', rawBody(json(WHOLE), 'application/json')],
    ['indented JSON that claims to be a stream', rawBody(`\ufeff\n\n${json(WHOLE, null, 2)}\n`)],
    ['a stream that claims to be HTML', rawBody(`data: ${json(delta('hello', 'stop'))}`, 'text/html')],
    ['[DONE] without a finish reason', stream(delta('hel'), delta('lo', ''), '[DONE]')],
    ['a finish reason without [DONE]', stream(delta('hello', 'eos'))],
    ['a whole message as an event', stream(WHOLE)],
    ['JSON lines', rawBody(`${json(delta('hel'))}\n${json(delta('lo', 'stop'))}\n`)],
    ['no blank lines', rawBody(`data:${json(delta('hel'))}\r\ndata:${json(delta('lo'))}\r\ndata:[DONE]`)],
    ['an event on two lines', rawBody('data: {"choices":\ndata: [{"text":"hello"}]}\n\ndata: [DONE]\n\n')],
    [
      'pings and odd fields',
      stream('ping', { id: 7, error: null }, { ...delta('hello'), created: '' }, '[DONE]'),
    ],
    [
      'content in parts',
      rawBody(json({ choices: [{ message: { content: [{ type: 'text', text: 'hello' }] } }] })),
    ],
    ['an open connection after [DONE]', { raw: (out) => out.write(stream(delta('hello'), '[DONE]').body) }],
  ])('may answer with %s', async (_, answer) => {
    const { ask, requests } = await scriptedModel('compatible', [answer]);
    expect(await ask()).toMatchObject({ text: 'hello', cutOff: false });
    expect(requests).toHaveLength(1);
  });

  it('may drop the connection once the reply is complete', async () => {
    let response;
    const raw = (out) => (response = out).write(stream(delta('hello!', 'stop')).body);
    const { ask, retries } = await scriptedModel('compatible', [{ raw }]);
    const reply = await ask({}, { onText: (text) => text === 'hello!' && response.destroy() });
    expect([reply.text, retries]).toEqual(['hello!', []]);
  });

  it('has its usage and cut-off read from plain JSON', async () => {
    const choices = [{ message: { content: 'hel' }, finish_reason: 'length' }];
    const { ask } = await scriptedModel('compatible', [
      rawBody(json({ choices, usage: { prompt_tokens: 9 } })),
    ]);
    expect(await ask()).toMatchObject({ cutOff: true, usage: { inputTokens: 9, outputTokens: null } });
  });

  it.each([
    ['nothing', rawBody(''), 'streamInterrupted'],
    ['half a document', rawBody(json(WHOLE).slice(0, -5)), 'streamInterrupted'],
    ['a broken event amid good ones', stream(delta('a'), '{"choi', delta('c', 'stop')), 'streamInterrupted'],
    ['a web page', rawBody('<html><style>\n:root {}\n\n</style></html>'), 'badRequest'],
    ['JSON of another kind', rawBody('{"status":"ok"}'), 'badRequest'],
    ['an error in plain JSON', rawBody('{"error":{"code":401,"message":"No"}}'), 'keyRefused'],
    [
      'an error field',
      rawBody('error: {"code":400,"message":"exceeds the context size"}\n\n'),
      'contextTooLong',
    ],
    ['a line without end', rawBody('a'.repeat(7 * LIMITS.replyBytes + 1)), 'replyTooLarge'],
  ])('fails when it answers with %s', async (_, answer, reason) => {
    const { fail } = await scriptedModel('compatible', [answer]);
    expect((await fail()).reason).toBe(reason);
  });

  it('may send a reply of exactly the limit', async () => {
    const { ask } = await scriptedModel('compatible', ['"'.repeat(LIMITS.replyBytes)]);
    expect((await ask()).text.length).toBe(LIMITS.replyBytes);
  });
});

it('reads the same events wherever the bytes are split', async () => {
  const texts = fc.array(fc.string({ unit: 'binary' }), { maxLength: 5 });
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 40 }), async (contents, size) => {
    const sent = contents.map((content) => delta(content));
    const bytes = new TextEncoder().encode(stream(...sent).body);
    const body = new ReadableStream({
      start(controller) {
        for (let at = 0; at < bytes.length; at += size) controller.enqueue(bytes.slice(at, at + size));
        controller.close();
      },
    });
    const read = [];
    for await (const event of eventsOf(new Response(body))) read.push(event);
    expect(read).toEqual(sent);
  });
  await fc.assert(property, { seed: 1 });
});

const PIECE = 'x'.repeat(50_000);

it.each([
  ['compatible', { choices: [{ delta: { tool_calls: [{ index: 0, function: { arguments: PIECE } }] } }] }],
  ['compatible', { choices: [{ delta: { anything: [PIECE] } }] }],
  ['openai', { type: 'response.function_call_arguments.delta', delta: PIECE }],
  ['anthropic', { type: 'ping', delta: { type: 'input_json_delta', partial_json: PIECE } }],
  ['google', { candidates: [{ content: { parts: [{ functionCall: { name: 'f', args: { a: PIECE } } }] } }] }],
])('a stream of %s that has no end and no text meets the limit (%#)', async (provider, event) => {
  const raw = (out) => {
    const send = () => out.write(`data: ${json(event)}\n\n`, (error) => error || setImmediate(send));
    send();
  };
  const { fail } = await scriptedModel(provider, [{ raw }]);
  expect(await fail()).toMatchObject({ reason: 'replyTooLarge', message: expect.stringContaining('4 MB') });
});
