import { z } from 'zod';
import { asText, canonicalKey, hasValue, own, type JsonObject } from '../base/json';
import { choiceSchema } from './parameters/contract';

export const LONGEST_BELIEF_REASON = 400;

/** Some values of one parameter: the numbers from `min` to `max`, either of which may be left out, or some `choices`. */
export const regionSchema = z.object({
  parameter: z.string().min(1),
  min: z.number().optional(),
  max: z.number().optional(),
  choices: z.array(choiceSchema).min(1).optional(),
});
export type Region = z.infer<typeof regionSchema>;

const reason = z.string().max(LONGEST_BELIEF_REASON).optional();
const objective = z.string().min(1);
const direction = { parameter: regionSchema.shape.parameter, objective, reason };

export const BELIEF_SCHEMAS = {
  /** These values do better than the parameter's others: in one objective, or else in the trade-off of all. */
  promising: z.object({
    type: z.literal('promising'),
    ...regionSchema.shape,
    objective: objective.optional(),
    reason,
  }),
  /** A higher value of the parameter gives a higher value of the objective, whatever its goal. True is above false. */
  raises: z.object({ type: z.literal('raises'), ...direction }),
  lowers: z.object({ type: z.literal('lowers'), ...direction }),
  /** A config fails if it meets all of the conditions. */
  fails: z.object({ type: z.literal('fails'), conditions: z.array(regionSchema).min(1).max(8), reason }),
};

/** What a person or a model expects of the results, in a form that the results can bear out or refute. */
export const beliefSchema = z.discriminatedUnion(
  'type',
  [BELIEF_SCHEMAS.promising, BELIEF_SCHEMAS.raises, BELIEF_SCHEMAS.lowers, BELIEF_SCHEMAS.fails],
  {
    error: ({ code }: { code: string }) =>
      code === 'invalid_union' ? 'must be one of "promising", "raises", "lowers", "fails"' : undefined,
  },
);
export type Belief = z.infer<typeof beliefSchema>;
export type FailureRule = Extract<Belief, { type: 'fails' }>;
/** A belief about how one parameter bears on the objectives. */
export type EffectBelief = Exclude<Belief, FailureRule>;

/** A config in which the parameter is inactive lies in none of its regions. */
export function isInRegion(
  { parameter, min = -Infinity, max = Infinity, choices }: Region,
  config: JsonObject,
): boolean {
  const value = own(config, parameter);
  if (choices) return hasValue(choices, value);
  return typeof value === 'number' && value >= min && value <= max;
}

/** A text that is the same for beliefs that make the same claim, whatever their reasons. */
export function beliefKey(belief: Belief): string {
  const regionKey = ({ parameter, min, max, choices = [] }: Region): string =>
    canonicalKey([parameter, min ?? null, max ?? null, choices.map(canonicalKey).sort()]);
  return belief.type === 'fails'
    ? canonicalKey([belief.type, belief.conditions.map(regionKey).sort()])
    : canonicalKey([belief.type, regionKey(belief), belief.objective ?? null]);
}

/** Of beliefs that make the same claim, only the first is kept. */
export function distinctBeliefs(beliefs: readonly Belief[]): Belief[] {
  const keys = beliefs.map(beliefKey);
  return beliefs.filter((_, index) => keys.indexOf(keys[index] ?? '') === index);
}

/** The claim in words, such as "Raising level raises time". */
export function describeBelief(belief: Belief): string {
  if (belief.type === 'fails')
    return `A config fails if ${belief.conditions.map(describeRegion).join(' and ')}`;
  if (belief.type !== 'promising') return `Raising ${belief.parameter} ${belief.type} ${belief.objective}`;
  return `${describeRegion(belief)} is promising${belief.objective ? ` for ${belief.objective}` : ''}`;
}

function describeRegion({ parameter, min, max, choices }: Region): string {
  if (choices) return `${parameter} = ${choices.map(asText).join(' or ')}`;
  if (min === undefined) return `${parameter} ≤ ${max}`;
  if (max === undefined) return `${parameter} ≥ ${min}`;
  return min === max ? `${parameter} = ${min}` : `${min} ≤ ${parameter} ≤ ${max}`;
}
