import { z } from 'zod';
import { boundsSchema, choiceSchema } from '../problem/parameters/contract';
import { requirementSchema } from '../problem/requirements';
import { LIMITS } from '../base/limits';
import { BELIEF_SCHEMAS, regionSchema } from '../problem/beliefs';
import { EVALUATOR_KINDS } from '../problem/evaluators/kinds';
import { PARAMETER_TYPES } from '../problem/parameters/table';
import { objectiveSchema, problemSchema, referenceSchema } from '../problem/schema';
import {
  datasetSchema,
  examplesSchema,
  promptFileSchema,
  scorerSchemas,
  stepSchema,
} from '../searches/prompt/problem/schema';

/** The JSON Schema of a problem file, for editors. It checks shapes; ranges and names are checked on reading. */
export function problemJsonSchema(): object {
  const choice = z.union([z.string(), z.number(), z.boolean(), z.null()]);
  const mapping = z.record(z.string(), z.unknown());
  const when = z
    .record(z.string(), z.union([choice, z.array(choiceSchema).min(1), boundsSchema]))
    .optional()
    .describe('Active only while each named parameter has one of these values, or lies between min and max.');
  const parameters = Object.values(PARAMETER_TYPES).map(({ schema: { shape } }) =>
    z.strictObject({
      ...shape,
      when,
      ...('schema' in shape && { schema: mapping.optional() }),
      ...('source' in shape && { source: shape.source.optional() }),
    }),
  );
  const evaluators = new Set(Object.values(EVALUATOR_KINDS).flatMap<z.ZodType>(({ published }) => published));
  const conditions = z.array(regionSchema.strict()).min(1);
  const beliefs = { ...BELIEF_SCHEMAS, fails: BELIEF_SCHEMAS.fails.extend({ conditions }) };
  const { shape } = problemSchema;
  const file = z.strictObject({
    $schema: z.string().optional(),
    ...shape,
    name: shape.name.optional().describe("Without it, the file's name."),
    description: shape.description.describe(
      'What is tuned and what is known about it. The model reads this.',
    ),
    parameters: z
      .record(z.string(), z.union(parameters))
      .meta({ description: 'What may change, by name.', minProperties: 1, maxProperties: LIMITS.parameters }),
    constraints: shape.constraints.describe('JavaScript expressions that a config must make true.'),
    objectives: z
      .array(objectiveSchema.strict())
      .min(1)
      .max(LIMITS.objectives)
      .describe('What is measured, and which way is better.'),
    requirements: z
      .array(
        z
          .strictObject(requirementSchema.shape)
          .meta({ anyOf: [{ required: ['min'] }, { required: ['max'] }] }),
      )
      .max(LIMITS.requirements)
      .optional()
      .describe('Limits on an objective, or on any other number in the result.'),
    beliefs: z
      .array(z.union(Object.values(beliefs).map((schema) => schema.strict())))
      .max(LIMITS.beliefs)
      .optional()
      .describe('What you expect of the results. The search leans on it until the results refute it.'),
    seeds: z.array(mapping).optional().describe('Configs to measure first.'),
    example: mapping.optional().describe('A config that shows the model its shape. It is not measured.'),
    evaluator: z.union([...evaluators]).describe('How a config is measured.'),
    reference: referenceSchema
      .strict()
      .optional()
      .describe('The worst values of interest, from which hypervolume is measured.'),
  });
  const { code: codeMetric, ...metrics } = scorerSchemas;
  const promptFile = z.strictObject({
    $schema: z.string().optional(),
    ...promptFileSchema.shape,
    name: file.shape.name,
    components: promptFileSchema.shape.components.describe('The texts to improve, by name.'),
    examples: z
      .union([z.int().min(1), examplesSchema.strict()])
      .optional()
      .describe('Has the search pick training rows as few-shot examples.'),
    steps: z.array(stepSchema.strict()).min(1).optional().describe("The task model's calls for one row."),
    dataset: datasetSchema.extend({ rows: z.array(mapping).optional() }).strict(),
    metric: z
      .union([
        ...Object.values(metrics).map(({ shape: own }) => z.strictObject(own)),
        codeMetric.partial({ source: true }).strict(),
      ])
      .optional(),
    evaluator: file.shape.evaluator.optional(),
  });
  return z.toJSONSchema(z.union([file, promptFile]).meta({ title: 'Paretoscope problem' }), {
    io: 'input',
    unrepresentable: 'any',
    target: 'draft-7',
  });
}
