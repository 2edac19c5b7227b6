export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json;
}

/** A mapping from a file or a reply, whose values have not been checked yet. */
export type Raw = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Raw {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function isJsonObject(value: Json | undefined): value is JsonObject {
  return isRecord(value);
}

export function isJsonList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

/** Whether JSON holds the value as it is: no NaN, no infinity, no date. */
export function isJson(value: unknown): value is Json {
  if (typeof value === 'number') return Number.isFinite(value);
  if (isList(value)) return value.every(isJson);
  if (isRecord(value)) {
    return Object.prototype.toString.call(value) === '[object Object]' && Object.values(value).every(isJson);
  }
  return value === null || typeof value === 'string' || typeof value === 'boolean';
}

/** A record's own value for a key that a user chose, which may be `constructor` or `toString`. */
export function own<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** A text that is the same for all equal values, whatever the order of their keys. */
export function canonicalKey(value: Json): string {
  if (isJsonList(value)) return `[${value.map(canonicalKey).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}:${canonicalKey(item)}`).join(',')}}`;
}

/** The index of an equal value, or -1. Unlike `indexOf`, it compares lists and mappings by their content. */
export function indexOfValue(values: readonly Json[], value: Json | undefined): number {
  if (typeof value !== 'object') return value === undefined ? -1 : values.indexOf(value);
  return values.map(canonicalKey).indexOf(canonicalKey(value));
}

export function hasValue(values: readonly Json[], value: Json | undefined): boolean {
  return indexOfValue(values, value) >= 0;
}

/** A record with the same keys and changed values. A key is left out if its new value is undefined. */
export function mapValues<Old, New>(
  record: Readonly<Record<string, Old>>,
  change: (value: Old, key: string) => New | undefined,
): Record<string, New> {
  const entries = Object.entries(record).map(([key, value]) => [key, change(value, key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Record<string, New>;
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeperThan(item, levels - 1));
}

/** A value as it stands in a cell, an argument or a prompt: a text as it is, and anything else as JSON. */
export function asText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
