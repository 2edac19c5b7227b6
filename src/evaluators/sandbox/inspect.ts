import { canonicalKey, isJson, isRecord, type Json } from '../../base/json';
import { shorten } from '../../base/wording';
import type { Config } from '../../problem/schema';
import type { Failure } from '../../run/candidate';
import type { Inspection } from '../evaluator';
import { failureOf, TEXT_LIMITS, textOf } from '../result';
import type { FunctionName } from './protocol';

export type CallResult =
  | { readonly value: unknown; readonly failure?: never }
  | { readonly failure: Failure; readonly value?: never };
/** Calls a function of the evaluator. One that it does not define gives undefined. */
export type CallFunction = (name: FunctionName, ...values: readonly Json[]) => Promise<CallResult>;

/** The key comes first, so that a config that is invalid is still known as a duplicate when it comes again. */
export async function inspectWith(
  call: CallFunction,
  config: Config,
  materializes: boolean,
): Promise<Inspection> {
  const keyed = await call('key', config);
  if (keyed.failure?.phase === 'timeout') return { failure: keyed.failure };
  const key = keyOf(keyed.value);
  const identity = key === undefined ? {} : { key };

  // A key that throws on an invalid config is no surprise, and `validate` explains it better.
  const validated = await call('validate', config);
  const invalid = validated.failure ?? objectionIn(validated.value) ?? keyed.failure;
  if (invalid) return { ...identity, failure: invalid };
  if (keyed.value !== undefined && !isJson(keyed.value)) return { failure: notJson('validate', 'key') };

  const made = await call('materialize', config);
  if (made.failure) return { ...identity, failure: made.failure };
  const artifact = isJson(made.value) ? made.value : undefined;
  if (materializes && artifact === undefined)
    return { ...identity, failure: notJson('materialize', 'materialize') };

  const shown = await call('render', config, ...(artifact === undefined ? [] : [artifact]));
  if (shown.failure) return { ...identity, failure: shown.failure };
  const rendered = shorten(
    typeof shown.value === 'string' ? shown.value : textOf(shown.value),
    TEXT_LIMITS.rendered,
  );
  return { ...identity, ...(artifact !== undefined && { artifact }), ...(rendered && { rendered }) };
}

function keyOf(value: unknown): string | undefined {
  if (value === null || !isJson(value)) return undefined;
  return typeof value === 'string' ? value : canonicalKey(value);
}

function objectionIn(returned: unknown): Failure | undefined {
  if (returned === true) return undefined;
  if (returned === false) return failureOf('validate', 'validate refused this config, without a message');
  const message = textOf(isRecord(returned) && 'error' in returned ? returned.error : returned);
  return message ? failureOf('validate', message) : undefined;
}

function notJson(phase: Failure['phase'], name: FunctionName): Failure {
  return failureOf(
    phase,
    `${name} must return a JSON value: not undefined, and with no NaN, infinity, function, Map or RegExp in it`,
  );
}
