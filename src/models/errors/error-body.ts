import { isList, isRecord } from '../../base/json';
import { parseJson } from '../../base/parse-json';

/** What a server said about an error, whichever of the usual shapes it chose. */
export interface ErrorBody {
  readonly message: string;
  /** Every code, type and quota name in it, in lower case and joined by spaces. */
  readonly codes: string;
  /** An HTTP status that it names, which is all there is for an error inside a 200. */
  readonly status: number | undefined;
  /** From Gemini's RetryInfo. */
  readonly waitMs: number | undefined;
}

const CODE_FIELDS = [
  'code',
  'type',
  'status',
  'reason',
  'error_code',
  'error_type',
  'limit_source',
  'quotaId',
  'quota_limit',
];

export function readErrorBody(text: string): ErrorBody {
  const body = parseJson(text);
  const fields = fieldsOf(body);
  const named = (names: readonly string[]): string[] =>
    fields.filter(([name]) => names.includes(name)).map(([, value]) => value);
  const status = named(['code', 'status', 'status_code']).find((value) => /^[45]\d\d$/.test(value));
  const seconds = Number.parseFloat(named(['retryDelay'])[0] ?? '');
  return {
    message: messageIn(body) || withoutMarkup(text),
    codes: named(CODE_FIELDS).join(' ').toLowerCase(),
    status: status === undefined ? undefined : Number(status),
    waitMs: seconds >= 0 ? seconds * 1000 : undefined,
  };
}

/** FastAPI echoes the whole request as `input`, and nothing in there is about the error. */
function fieldsOf(value: unknown): (readonly [string, string])[] {
  if (isList(value)) return value.flatMap(fieldsOf);
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([name, item]) => {
    if (typeof item === 'string' || typeof item === 'number') return [[name, String(item)] as const];
    return name === 'input' ? [] : fieldsOf(item);
  });
}

function messageIn(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  if (isList(value)) return value.map(messageIn).filter(Boolean).join('; ');
  if (!isRecord(value)) return '';
  const parts = [value.error, value.message, value.detail, value.msg].map(messageIn);
  // OpenRouter wraps the words of the provider behind it.
  const raw = isRecord(value.metadata) ? value.metadata.raw : undefined;
  if (typeof raw === 'string') parts.push(messageIn(parseJson(raw)) || raw);
  const words = parts.filter(Boolean).join(': ');
  const path = isList(value.loc) ? value.loc : [value.param];
  const place = path.map(messageIn).filter(Boolean).join('.');
  return words.includes(place) ? words : `${words} (${place})`;
}

/** A proxy's error is often a whole web page. */
function withoutMarkup(text: string): string {
  if (!text.trimStart().startsWith('<')) return text.trim();
  return (/<title>([^<]+)/i.exec(text)?.[1] ?? text.replace(/<[^<>]*>/g, ' ')).trim();
}
