import { z } from 'zod';
import { commonKeys, type ParameterType } from './contract';
import { checkRange, rangeDomain, toDecimals } from './range';

const schema = z.object({
  type: z.literal('float'),
  low: z.number(),
  high: z.number(),
  step: z.number().positive().optional(),
  log: z.boolean().optional(),
  ...commonKeys,
});

export const float: ParameterType<typeof schema> = {
  schema,
  check: checkRange,
  domain(parameter) {
    // A continuous range counts as having steps of 0, which gives it no slack and endless values.
    const { low, high, step = 0 } = parameter;
    const rounding = 4 * Number.EPSILON * Math.max(Math.abs(low), Math.abs(high));
    const slack = Math.min(step / 100, Math.max(step * 1e-9, rounding));
    const count = low === high ? 1 : Math.floor((high - low + slack) / step) + 1;
    // Three steps of 0.05 from 0.5 are 0.65, which floating point misses.
    const decimals = Math.max(decimalsOf(low), decimalsOf(step));
    const valueAtLevel = (level: number): number => Math.min(high, toDecimals(low + level * step, decimals));
    return rangeDomain(parameter, { whole: false, step: parameter.step, slack, count, valueAtLevel });
  },
};

function decimalsOf(value: number): number {
  const [digits = '', exponent = '0'] = String(value).split('e');
  return Math.max(0, (digits.split('.')[1] ?? '').length - Number(exponent));
}
