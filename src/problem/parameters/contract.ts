import { z } from 'zod';
import { isRecord, type Json, type JsonObject, type Raw } from '../../base/json';
import type { Random } from '../../numeric/random';
import { checkedBy } from '../checking/checked-by';
import type { Fault } from '../checking/faults';
import { jsonSchema } from '../json-values';

/** A choice may be a list, so choices are compared with `hasValue` and shown with `asText`. */
export const choiceSchema = z.union(
  [z.string(), z.number(), z.boolean(), z.null(), z.array(jsonSchema).readonly()],
  'must be a text, a number, true, false, null or a list',
);
export type Choice = z.infer<typeof choiceSchema>;

/** The numbers from `min` to `max`, both included. Either may be left out. */
export const boundsSchema = z.strictObject(
  { min: z.number().optional(), max: z.number().optional() },
  {
    error: ({ code }) =>
      code === 'unrecognized_keys' ? 'may only have the keys "min" and "max"' : undefined,
  },
);
export type Bounds = z.infer<typeof boundsSchema>;

const valuesSchema = z.preprocess((value) => [value].flat(), z.array(choiceSchema).min(1));

/** The values of another parameter under which a parameter is active. */
export type Condition = Choice[] | Bounds;
const conditionSchema = checkedBy<Condition>((raw) => (isRecord(raw) ? boundsSchema : valuesSchema));

/** The keys that a parameter of any type may have. */
export const commonKeys = {
  description: z.string().optional(),
  unit: z.string().optional(),
  /** The value in results that were measured without the parameter. */
  default: jsonSchema.optional(),
  /** A parameter is active only while each parameter named here is active and meets its condition. */
  when: z.record(z.string(), conditionSchema).optional(),
};

/** An entry of the table of parameter types. */
export interface ParameterType<Schema extends z.ZodType = z.ZodType> {
  readonly schema: Schema;
  /** Finds the errors between a declaration's keys. It also runs on declarations that fail the schema. */
  readonly check?: (declaration: Raw) => Iterable<Fault>;
  domain(parameter: z.infer<Schema>): Domain;
}

/** The values that one parameter takes. Shared code asks which optional parts a domain has, never for a type. */
export interface Domain {
  /** The values in words, such as "a whole number from 1 to 8". */
  readonly describe: (choicesShown?: number) => string;
  /** The value as its author meant it, such as 8 for "8". Nothing is clamped or invented. */
  readonly read: (value: Json) => Json;
  /** A value for people to read, where that differs from `asText`. `read` takes it back. */
  readonly show?: (value: Json) => string;
  /** The value of an imported cell, given what the cell looks like and its text. */
  readonly readCell?: (guess: Json, text: string | null) => Json;
  /** The value that an empty cell stands for while the parameter is active, if there is one. */
  readonly blank?: Json;
  /** Why the value does not fit, as the words that follow the parameter's name. Null if it fits. */
  readonly fault: (value: Json) => string | null;
  /** The JSON Schema of a value in a model's reply, room for it in tokens, and what else the model is told. */
  readonly forModel: () => { schema: JsonObject; tokens: number; note?: string };
  /** A domain without an encoding is free-form: only a model or a person can propose its values. */
  readonly encoding?: Encoding;
  /** Only a parameter with a range or choices can be narrowed, charted on an axis or named in a `when`. */
  readonly range?: NumberRange;
  readonly choices?: ChoiceList;
  /** The values are lists of these items. */
  readonly items?: ItemList;
  /** The values are texts, which are imported and shown as they are written. */
  readonly text?: { readonly maxLength?: number };
  /** The values are versions of a file, which a model changes by edits. */
  readonly code?: CodeFile;
}

export interface CodeFile {
  /** Its path from the problem file's folder, and from a command's directory. */
  readonly file: string;
  readonly path: string;
  /** The seed's text. */
  readonly source: string;
}

/** Numbers between two bounds. The type must declare them as `low` and `high`, which narrowing replaces. */
export interface NumberRange {
  readonly low: number;
  readonly high: number;
  /** Undefined for a continuous range. */
  readonly step: number | undefined;
  readonly whole: boolean;
  readonly log: boolean;
  /** The allowed value that is closest to any number. */
  readonly closest: (value: number) => number;
}

export interface ChoiceList {
  /** In the order in which a person is offered them. */
  readonly listed: readonly Choice[];
  /** In the order in which they lie on an axis. */
  readonly sorted: readonly Choice[];
  readonly numeric: boolean;
}

export type Item = string | number;

/** A value holds from `min` to `max` of the items, each at most once. */
export interface ItemList {
  readonly listed: readonly Item[];
  /** Whether a value has an order of its own. If not, it keeps that of `listed`. */
  readonly ordered: boolean;
  readonly min: number;
  readonly max: number;
}

/**
 * How a value is split into parts, each on its own scale. A number is one part, and a subset has one for
 * each item. Sampling draws the parts, the surrogate models them, and a neighbour is a change to a few.
 */
export interface Encoding {
  /** How many values there are, or Infinity. `valueAtLevel` lists them, from level 0. */
  readonly count: number;
  readonly valueAtLevel: (level: number) => Json;
  readonly scales: readonly ValueScale[];
  readonly partOf: (value: Json, index: number) => Json;
  /** The valid value that is closest to the parts, which a move may have left in any combination. */
  readonly join: (parts: readonly Json[]) => Json;
  /** A value whose parts depend on each other, such as an order, is drawn and changed as a whole. */
  readonly whole?: {
    readonly draw: (random: Random) => Json;
    readonly neighbour: (value: Json, random: Random) => Json;
  };
  /** What computed insights may say about the parameter, given the values that were tried. */
  readonly features: (name: string, tried: readonly Json[]) => ValueFeature[];
}

/** Single values, laid out over the positions from 0 to 1. */
export interface ValueScale {
  /** Whether close values are alike. A move steps along an ordered scale, and jumps on any other. */
  readonly ordered: boolean;
  readonly count: number;
  readonly valueAtLevel: (level: number) => Json;
  /** Uniform positions give the values that a random search draws. `positionOf` is the inverse. */
  readonly valueAt: (position: number) => Json;
  readonly positionOf: (value: Json) => number;
}

/** A number that is read off a value. One with an `opposite` is a flag: 1 where its label holds, or else 0. */
export interface ValueFeature {
  readonly label: string;
  readonly opposite?: string;
  /** The part of the value that it is about, if not the whole. Insights say one thing about each subject. */
  readonly subject?: string;
  readonly of: (value: Json) => number;
}

/** The encoding of a value that is its own only part. Unless other features are given, it is its own feature. */
export function onOneScale(scale: ValueScale, features?: Encoding['features']): Encoding {
  return {
    count: scale.count,
    valueAtLevel: scale.valueAtLevel,
    scales: [scale],
    partOf: (value) => value,
    join: ([value = NaN]) => value,
    features: features ?? ((label) => [{ label, of: (value) => (typeof value === 'number' ? value : NaN) }]),
  };
}
