import type { CallFailure } from '../call';
import { readErrorBody, type ErrorBody } from './error-body';
import { CallFault } from './fault';

type Patterns = readonly (readonly [CallFailure, RegExp])[];

const CODES: Patterns = [
  // OpenRouter's 402 for too many calls at once. A page cannot see the `retry-after` that also marks it.
  ['rateLimit', /in_flight_budget/],
  [
    'creditSpent',
    /insufficient_(quota|credit|balance|funds)|credit_balance|billing|payment_required|(spend|usage)_limit|hard_limit|perday|daily|budget|key_limit/,
  ],
  ['keyRefused', /invalid_api_key|api_key_(invalid|expired)|authentication|unauthenticated/],
  [
    'contextTooLong',
    /context_(length|size|window)|(request|payload)_too_large|string_(above_max_length|too_long)/,
  ],
  ['contentRefused', /content_(filter|policy)|moderation|refusal/],
  ['rateLimit', /rate_?limit|resource_exhausted|too_many_requests/],
  ['creditSpent', /_limit_exceeded/],
  ['overloaded', /overloaded/],
  ['schemaMismatch', /schema_enforcement_failed/],
];

const MESSAGES: Patterns = [
  [
    'creditSpent',
    /credit balance|(insufficient|out of|no|more) (credits?|balance|funds|quota)|credits? (is|are|has been) (spent|depleted|exhausted)|(spend|spending|usage|budget) (limit|cap)|exceeded your current quota|daily (quota|limit)|free-models-per-day/i,
  ],
  ['keyRefused', /(invalid|incorrect|missing) (api[ -]?)?key|api[ -]?key (is )?(not valid|invalid|expired)/i],
  [
    'contextTooLong',
    /context[ _](length|size|window|limit)|(prompt|input) is too long|input token count|request too large|too many (input )?tokens/i,
  ],
  ['contentRefused', /content (management )?(policy|filter)|flagged|moderation|usage polic/i],
  ['rateLimit', /rate.?limit|too many requests/i],
  ['overloaded', /overloaded/i],
];

/** These outweigh a code that says "rate limit", since waiting a minute will not help. */
const LASTING: Patterns = [
  ['creditSpent', /(spend|spending) (limit|cap)|monthly|credits are depleted|free-models-per-day/i],
  ['contextTooLong', /request too large/i],
];

const NEVER_RETRIED: readonly CallFailure[] = [
  'creditSpent',
  'keyRefused',
  'contextTooLong',
  'contentRefused',
];

/** Returns the reason that a status gives, and then the reasons to which a code or a message may narrow it. */
function reasonsFor(status: number | undefined, body: ErrorBody): [CallFailure, ...CallFailure[]] {
  if (status === undefined) {
    // LM Studio answers a wrong path with a 200, and no code.
    const refused =
      /invalid|not_found|bad_request|permission/.test(body.codes) ||
      /^unexpected endpoint/i.test(body.message);
    return [
      refused ? 'badRequest' : 'serverError',
      ...NEVER_RETRIED,
      'rateLimit',
      'overloaded',
      'schemaMismatch',
    ];
  }
  if (status === 401) return ['keyRefused'];
  if (status === 402) return ['creditSpent', 'rateLimit'];
  if (status === 403) return ['keyRefused', 'creditSpent', 'contentRefused'];
  if (status === 408) return ['timeout'];
  if (status === 413) return ['contextTooLong'];
  if (status === 429) return ['rateLimit', 'creditSpent', 'contextTooLong'];
  if (status === 529) return ['overloaded'];
  // Local servers report a prompt that does not fit as their own error.
  return status >= 500
    ? ['serverError', 'contextTooLong', 'schemaMismatch']
    : ['badRequest', ...NEVER_RETRIED, 'schemaMismatch'];
}

function reasonOf(status: number | undefined, body: ErrorBody, toldToWait: boolean): CallFailure {
  if (status === 402 && toldToWait) return 'rateLimit';
  const reasons = reasonsFor(status, body);
  const find = (patterns: Patterns, text: string): CallFailure | undefined =>
    patterns.find(([reason, pattern]) => reasons.includes(reason) && pattern.test(text))?.[0];
  const byCode = find(CODES, body.codes);
  if (byCode === 'rateLimit') return (toldToWait ? undefined : find(LASTING, body.message)) ?? byCode;
  if (byCode !== undefined) return byCode;
  return (status === 429 && toldToWait ? undefined : find(MESSAGES, body.message)) ?? reasons[0];
}

/** Classifies an error response: by status, then by the server's code, and by its message last. */
export function classify(
  response: Pick<Response, 'status' | 'headers'>,
  text: string,
  now: number,
): CallFault {
  const body = readErrorBody(text);
  const status = response.status >= 400 ? response.status : body.status;
  const waitMs = retryAfter(response.headers, now) ?? body.waitMs;
  const detail = [status === undefined ? '' : `HTTP ${status}`, body.message].filter(Boolean).join(': ');
  return new CallFault(reasonOf(status, body, waitMs !== undefined), detail, { status, waitMs });
}

function retryAfter(headers: Headers, now: number): number | undefined {
  const amount = /^\d+(\.\d+)?$/;
  const ms = headers.get('retry-after-ms') ?? '';
  if (amount.test(ms)) return Number(ms);
  const value = headers.get('retry-after') ?? '';
  if (amount.test(value)) return Number(value) * 1000;
  // Date.parse finds a date in almost anything, such as "-1".
  const date = /\d\d:\d\d/.test(value) ? Date.parse(value) : NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}
