import { z } from 'zod';
import { asText, hasValue, mapValues, own } from '../base/json';
import { memoise } from '../base/memoise';
import { quote } from '../base/wording';
import { faultIn } from './config';
import { choiceSchema } from './parameters/contract';
import { domainOf, type Parameter } from './parameters/table';
import type { Config, Parameters } from './schema';

/** The subset of a parameter's values that proposers may still use. A single value fixes the parameter. */
export const narrowingSchema = z.union([
  z.object({ low: z.number(), high: z.number() }),
  z.object({ choices: z.array(choiceSchema).min(1) }),
]);
export type Narrowing = z.infer<typeof narrowingSchema>;
export type Narrowings = Readonly<Record<string, Narrowing>>;

/** Why the parameter can't be narrowed so, or null if it can. */
export function faultInNarrowing(parameters: Parameters, name: string, narrowing: Narrowing): string | null {
  const parameter = own(parameters, name);
  const { range, choices } = parameter ? domainOf(parameter) : {};
  if (!parameter || !(range ?? choices)) return `${quote(name)} is no parameter with a range or choices`;
  if (Boolean(range) !== 'low' in narrowing)
    return `${name} takes ${range ? 'a low and a high value' : 'choices'}`;
  if ('low' in narrowing && narrowing.low > narrowing.high)
    return `the low value of ${name} is above its high one`;
  const values = 'low' in narrowing ? [narrowing.low, narrowing.high] : narrowing.choices;
  return values.map((value) => faultIn(name, parameter, value)).find(Boolean) ?? null;
}

/** The parameters with only their narrowed values. The result is memoised, since `allConfigs` caches by it. */
export function narrowed(whole: Parameters, narrowings: Narrowings): Parameters {
  return Object.keys(narrowings).length === 0 ? whole : applyNarrowings(narrowings, whole);
}

const applyNarrowings = memoise((narrowings: Narrowings, whole: Parameters): Parameters =>
  mapValues(whole, (parameter, name): Parameter => {
    const narrowing = own(narrowings, name);
    if (narrowing && 'choices' in narrowing) return { ...parameter, type: 'categorical', ...narrowing };
    return { ...parameter, ...narrowing };
  }),
);

/** The first parameter whose value lies outside its narrowing. */
export function firstOutside(config: Config, narrowings: Narrowings): string | undefined {
  return Object.entries(narrowings).find(([name, narrowing]) => {
    const value = own(config, name);
    if (value === undefined) return false;
    return 'choices' in narrowing
      ? !hasValue(narrowing.choices, value)
      : !(Number(value) >= narrowing.low && Number(value) <= narrowing.high);
  })?.[0];
}

export function describeNarrowing(name: string, narrowing: Narrowing): string {
  if ('choices' in narrowing) return `${name} = ${narrowing.choices.map(asText).join(' or ')}`;
  return narrowing.low === narrowing.high
    ? `${name} = ${narrowing.low}`
    : `${name} from ${narrowing.low} to ${narrowing.high}`;
}
