import { z } from 'zod';
import { commonKeys, type ParameterType } from './contract';
import { checkRange, rangeDomain } from './range';

const schema = z.object({
  type: z.literal('int'),
  low: z.int(),
  high: z.int(),
  step: z.int().positive().optional(),
  log: z.boolean().optional(),
  ...commonKeys,
});

export const int: ParameterType<typeof schema> = {
  schema,
  check: checkRange,
  domain(parameter) {
    const { low, high, step = 1 } = parameter;
    const count = Math.floor((high - low) / step) + 1;
    const valueAtLevel = (level: number): number => low + level * step;
    return rangeDomain(parameter, { whole: true, step, slack: 1e-9, count, valueAtLevel });
  },
};
