import { asText, canonicalKey, isJsonList, isJsonObject, own, type Json } from '../../../../base/json';
import { parseJson } from '../../../../base/parse-json';
import { shorten } from '../../../../base/wording';
import { findJson } from '../../../../models/text/scan';
import { soleNumberIn } from '../reading/numbers';
import { normalised } from '../reading/words';
import type { Grade } from './scorer';

/** Compares the last JSON in the output with the row's. */
export function gradeJson(output: string, expected: string): Grade {
  const wanted = parseJson(expected) ?? expected;
  return sameFields(jsonIn(output, wanted), wanted);
}

export function describeJson(output: string, expected: string): string {
  const value = jsonIn(output, parseJson(expected) ?? expected);
  return value === undefined ? 'no JSON' : `the JSON ${shorten(JSON.stringify(value), 300)}`;
}

function jsonIn(output: string, wanted: Json): Json | undefined {
  const found = findJson(output, (value) => isJsonList(value) === isJsonList(wanted)).at(-1);
  return found?.open.size === 0 ? found.value : parseJson(output);
}

/** The share of the expected fields that the output has right. Other fields don't count. */
export function sameFields(output: Json | undefined, expected: Json): Grade {
  if (output === undefined)
    return { score: 0, feedback: `Wrong: the output holds no JSON. Expected: ${JSON.stringify(expected)}` };
  const fields = compare(output, expected, []);
  const faults = fields.filter((fault) => fault !== null);
  const feedback =
    faults.length > 0
      ? `Wrong in ${faults.length} of ${fields.length} fields: ${faults.join('; ')}.`
      : 'Right in every field.';
  return { score: (fields.length - faults.length) / fields.length, feedback };
}

/** For each field, null or what is wrong with it. A list is one field. */
function compare(got: Json | undefined, wanted: Json, path: readonly string[]): (string | null)[] {
  if (isJsonObject(wanted) && Object.keys(wanted).length > 0) {
    return Object.entries(wanted).flatMap(([name, value]) =>
      compare(isJsonObject(got) ? own(got, name) : undefined, value, [...path, name]),
    );
  }
  if (got !== undefined && canonicalKey(plain(got)) === canonicalKey(plain(wanted))) return [null];
  const shown = (value: Json): string => shorten(JSON.stringify(value), 300);
  return [
    `${path.join('.') || 'the value'} must be ${shown(wanted)}, and is ${got === undefined ? 'missing' : shown(got)}`,
  ];
}

function plain(value: Json): Json {
  if (isJsonList(value)) return value.map(plain);
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, plain(item)]));
  if (value === null) return null;
  const text = asText(value);
  return soleNumberIn(text) ?? normalised(text);
}
