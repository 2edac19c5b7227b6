import { z } from 'zod';
import { isRecord, own } from '../../base/json';
import type { Setting, SettingTable } from './setting';

type Stored = Readonly<Record<string, unknown>>;

/** One value that a flag or a field takes: a setting, or one member of a setting. */
export interface Input extends Setting {
  /** The setting's name, such as `budget`, or the member's path, such as `retry.retries`. */
  readonly id: string;
  readonly name: string;
  readonly member?: string;
  /** The type, the bounds and the default, read from the schema. */
  readonly type: z.core.JSONSchema.JSONSchema;
  readonly nullable: boolean;
}

export function inputsOf(table: SettingTable): Input[] {
  return Object.entries(table).flatMap(([name, entry]) =>
    entry.members
      ? Object.entries(entry.members).map(([member, part]) => inputOf(part, name, member))
      : inputOf(entry, name),
  );
}

export function inputOf(entry: Setting, name: string, member?: string): Input {
  const { anyOf, ...schema } = z.toJSONSchema(entry.schema);
  const id = member === undefined ? name : `${name}.${member}`;
  const nullable = entry.schema.safeParse(null).success;
  return { ...entry, id, name, member, nullable, type: { ...schema, ...anyOf?.[0] } };
}

/** The input's value in some settings, in the unit in which it is typed. */
export function valueIn(settings: Stored, { name, member, scale, type }: Input): unknown {
  const whole = settings[name];
  const value = member === undefined ? whole : isRecord(whole) ? own(whole, member) : type.default;
  return scale && typeof value === 'number' ? value / scale : value;
}

/** The settings that these values name. The members of a setting that have no value stay as in `base`. */
export function settingsOf(values: readonly (readonly [Input, unknown])[], base: Stored): Stored {
  const given: Record<string, unknown> = {};
  for (const [{ name, member, scale }, typed] of values) {
    const value = scale && typeof typed === 'number' ? typed * scale : typed;
    const others = given[name] ?? base[name];
    given[name] = member === undefined ? value : { ...(isRecord(others) && others), [member]: value };
  }
  return given;
}

/** The number in a text, or nothing if the input does not take it. */
export function numberIn(text: string, { schema }: Input): number | undefined {
  return text.trim() !== '' && schema.safeParse(Number(text)).success ? Number(text) : undefined;
}

/** The numbers that an input takes, such as "a whole number, 1 or more". */
export function describeNumber({ type: { type, minimum, exclusiveMinimum, maximum } }: Input): string {
  // Zod bounds every whole number by the safe integers, which is not worth saying.
  const isSet = (bound: unknown): bound is number =>
    typeof bound === 'number' && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  return [
    type === 'integer' ? 'a whole number' : 'a number',
    isSet(exclusiveMinimum) ? ` above ${exclusiveMinimum}` : '',
    isSet(minimum) ? `, ${minimum} or more` : '',
    isSet(maximum) ? `, at most ${maximum}` : '',
  ].join('');
}
