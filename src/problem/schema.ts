import { z } from 'zod';
import type { JsonObject } from '../base/json';
import { evaluatorSchema, type EvaluatorSpec } from './evaluators/kinds';
import { configSchema, jsonSchema } from './json-values';

const choice = z.union([z.string(), z.number(), z.boolean()], 'must be a text, a number, true or false');
const condition = z.preprocess(
  (value) => (Array.isArray(value) ? (value as unknown[]) : [value]),
  z.array(choice).min(1),
);
const common = {
  description: z.string().optional(),
  unit: z.string().optional(),
  /** Active only while each named parameter is active and has one of the listed values. */
  when: z.record(z.string(), condition).optional(),
};

export const parameterSchemas = {
  int: z.object({
    type: z.literal('int'),
    low: z.int(),
    high: z.int(),
    step: z.int().positive().optional(),
    log: z.boolean().optional(),
    ...common,
  }),
  float: z.object({
    type: z.literal('float'),
    low: z.number(),
    high: z.number(),
    step: z.number().positive().optional(),
    log: z.boolean().optional(),
    ...common,
  }),
  categorical: z.object({ type: z.literal('categorical'), choices: z.array(choice).min(1), ...common }),
  bool: z.object({ type: z.literal('bool'), ...common }),
  text: z.object({ type: z.literal('text'), maxLength: z.int().positive().optional(), ...common }),
  json: z.object({ type: z.literal('json'), schema: configSchema.optional(), ...common }),
};

const { int, float, categorical, bool, text, json } = parameterSchemas;
export const parameterSchema = z.discriminatedUnion('type', [int, float, categorical, bool, text, json]);

export const objectiveSchema = z.object({
  name: z.string().min(1),
  goal: z.enum(['min', 'max']),
  unit: z.string().optional(),
  description: z.string().optional(),
});

export const referenceSchema = z.object({
  point: z.record(z.string(), z.number()).optional(),
  hypervolume: z.number().optional(),
});

export const problemSchema = z.object({
  name: z.string().min(1),
  description: z.string().default(''),
  /** The evaluator is a formula that imitates a system, and the page says so. */
  simulated: z.boolean().optional(),
  parameters: z.record(z.string(), parameterSchema),
  constraints: z.array(z.string().min(1)).default([]),
  objectives: z.array(objectiveSchema).min(1),
  seeds: z.array(configSchema).default([]),
  example: configSchema.optional(),
  evaluator: evaluatorSchema,
  reference: referenceSchema.optional(),
  source: jsonSchema.optional(),
  checks: jsonSchema.optional(),
});

export type Problem = z.infer<typeof problemSchema> & {
  /** The problem of another `kind` that this one stands for, in the form that its own search takes. */
  readonly original?: StoredProblem;
  /** The names of the objectives that the search computes itself, and that the evaluator does not give. */
  readonly computedObjectives?: readonly string[];
  /** An evaluation calls a model, which is known as the task model. */
  readonly evaluationCallsModel?: boolean;
  /** Why the problem's runs can be looked at, but not continued. */
  readonly sealed?: string;
};

/** What the problems of all searches have in common, as a log holds them. */
export interface StoredProblem {
  readonly name: string;
  readonly evaluator?: EvaluatorSpec;
}

export type Parameters = Problem['parameters'];
export type Parameter = z.infer<typeof parameterSchema>;
export type RangeParameter = Extract<Parameter, { type: 'int' | 'float' }>;
/** A parameter that code can draw values for. Only a model or a person can write the others. */
export type BoundedParameter = Exclude<Parameter, { type: 'text' | 'json' }>;
export type Choice = z.infer<typeof choice>;
export type Objective = z.infer<typeof objectiveSchema>;
export type Config = JsonObject;
