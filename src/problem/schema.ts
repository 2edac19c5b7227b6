import { z } from 'zod';
import type { JsonObject } from '../base/json';
import { LIMITS } from '../base/limits';
import { beliefSchema } from './beliefs';
import { evaluatorSchema, type EvaluatorSpec } from './evaluators/kinds';
import { configSchema, jsonSchema } from './json-values';
import { parameterSchema } from './parameters/table';
import { requirementSchema } from './requirements';

/** Which way a number is better. */
export const directionSchema = z.enum(['min', 'max']);
export type Direction = z.infer<typeof directionSchema>;

export const objectiveSchema = z.object({
  name: z.string().min(1),
  goal: z.enum([...directionSchema.options, 'target']),
  /** For the goal `target`, the value to come near to. */
  target: z.number().optional(),
  /** A version of code that beats this value is flagged as too good. */
  bestKnown: z.number().optional(),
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
  requirements: z.array(requirementSchema).optional(),
  beliefs: z.array(beliefSchema).optional(),
  seeds: z.array(configSchema).default([]),
  example: configSchema.optional(),
  /** An evaluation has so many steps, and may be stopped after any. */
  steps: z.int().min(1).max(LIMITS.steps).optional(),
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
export type Objective = z.infer<typeof objectiveSchema>;
export type Config = JsonObject;
