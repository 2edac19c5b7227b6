import { expect, it } from 'vitest';
import { classify } from './classify';

const NOW = Date.parse('2026-01-01T00:00:00Z');
const classed = (status, body, headers = {}) =>
  classify(
    { status, headers: new Headers(headers) },
    typeof body === 'string' ? body : JSON.stringify(body),
    NOW,
  );
const QUOTA = 'You exceeded your current quota, please check your plan and billing details.';
const gemini = (quotaId) => ({
  message: QUOTA,
  status: 'RESOURCE_EXHAUSTED',
  details: [
    { violations: [{ quotaId }] },
    { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '7.5s' },
  ],
});

it.each([
  [401, { message: 'rate limit' }, 'keyRefused'],
  [403, { type: 'permission_error' }, 'keyRefused'],
  [400, { status: 'INVALID_ARGUMENT', details: [{ reason: 'API_KEY_INVALID' }] }, 'keyRefused'],
  [402, { type: 'billing_error' }, 'creditSpent'],
  [400, { type: 'invalid_request_error', message: 'Your credit balance is too low' }, 'creditSpent'],
  [400, { message: 'You have reached your specified workspace API usage limits' }, 'creditSpent'],
  [429, { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } }, 'creditSpent'],
  [429, { type: 'rate_limit_error', message: 'The monthly cap is reached' }, 'creditSpent'],
  [429, { code: 'credit_balance_exhausted' }, 'creditSpent'],
  [429, { code: 'project_spend_limit_exceeded' }, 'creditSpent'],
  [429, { code: 'organization_usage_limit_exceeded' }, 'creditSpent'],
  [429, { message: QUOTA }, 'creditSpent'],
  [429, gemini('GenerateRequestsPerDayPerProjectPerModel-FreeTier'), 'creditSpent'],
  [429, gemini('DailyRequestsPerProject'), 'creditSpent'],
  [
    429,
    { details: [{ reason: 'RATE_LIMIT_EXCEEDED', metadata: { quota_limit: 'RequestsPerDay' } }] },
    'creditSpent',
  ],
  [403, { metadata: { limit_source: 'openrouter_key_limit' } }, 'creditSpent'],
  [429, gemini('GenerateRequestsPerMinutePerProjectPerModel-FreeTier'), 'rateLimit'],
  [429, { code: 'rate_limit_exceeded', message: 'Need more credits? See billing.' }, 'rateLimit'],
  [429, { type: 'rate_limit_error' }, 'rateLimit'],
  [402, { metadata: { limit_source: 'openrouter_in_flight_budget' } }, 'rateLimit'],
  [
    429,
    { code: 'rate_limit_exceeded', message: 'Request too large for gpt-4o on tokens per min' },
    'contextTooLong',
  ],
  [400, { code: 'context_length_exceeded' }, 'contextTooLong'],
  [400, { type: 'exceed_context_size_error' }, 'contextTooLong'],
  [400, { message: 'prompt is too long: 210000 tokens > 200000 maximum' }, 'contextTooLong'],
  [500, { message: 'Context size has been exceeded.' }, 'contextTooLong'],
  [413, {}, 'contextTooLong'],
  [400, { code: 'content_filter' }, 'contentRefused'],
  [403, { message: 'The model requires moderation and your input was flagged' }, 'contentRefused'],
  [404, { message: 'The server is overloaded with typos' }, 'badRequest'],
  [408, {}, 'timeout'],
  [529, {}, 'overloaded'],
  [503, { message: 'Loading model' }, 'serverError'],
  [500, { message: 'invalid api key for the database' }, 'serverError'],
  [200, { code: 429, message: 'Slow down' }, 'rateLimit'],
  [200, { type: 'invalid_request_error' }, 'badRequest'],
])('classes %i with %j as %s', (status, error, reason) => {
  expect(classed(status, { error }).reason).toBe(reason);
});

it('takes a 402 that says when to come back for a rate limit', () => {
  expect(classed(402, '', { 'retry-after': '2' }).reason).toBe('rateLimit');
});

it.each([
  [{ 'retry-after': '3' }, 3000],
  [{ 'retry-after': '0' }, 0],
  [{ 'retry-after': '3', 'retry-after-ms': '250.5' }, 250.5],
  [{ 'retry-after': 'Thu, 01 Jan 2026 00:00:20 GMT' }, 20_000],
  [{ 'retry-after': 'Wed, 31 Dec 2025 00:00:00 GMT' }, 0],
  [{ 'retry-after': '-1' }, undefined],
  [{ 'retry-after': 'soon' }, undefined],
])('reads %j as a wait of %s ms', (headers, waitMs) => {
  expect(classed(429, '', headers).waitMs).toBe(waitMs);
});

it("reads Gemini's wait from the body", () => {
  expect(classed(429, [{ error: gemini('PerMinute') }]).waitMs).toBe(7500);
});

it.each([
  ['<html><title>Bad gateway</title><p>nginx</p></html>', 'Bad gateway'],
  [{ error: 'model not found' }, 'model not found'],
  [{ error: { message: 'Not allowed', param: 'stream' } }, 'Not allowed (stream)'],
  [{ detail: [{ loc: ['body', 'seed'], msg: 'Extra', input: { message: 'echo' } }] }, 'Extra (body.seed)'],
  [{ error: { message: 'Upstream', metadata: { raw: '{"error":{"message":"Why"}}' } } }, 'Upstream: Why'],
])("finds the server's words in %j", (body, words) => {
  expect(classed(400, body).message).toBe(`HTTP 400: ${words}`);
});
