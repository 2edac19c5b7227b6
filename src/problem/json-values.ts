import { z } from 'zod';
import { isJson, isRecord, type Json, type JsonObject } from '../base/json';

export const jsonSchema = z.custom<Json>(isJson, 'must be a JSON value, without NaN or infinities');
export const configSchema = z.custom<JsonObject>(
  (value) => isRecord(value) && isJson(value),
  'must be a mapping of names to values, without NaN or infinities',
);

/** The numbers of one result by name, such as one for each objective, as the evaluator gave them. */
export type Values = Readonly<Record<string, number>>;
