import { z } from 'zod';
import { quote } from '../../base/wording';
import { commonKeys, type ParameterType } from './contract';

const schema = z.object({ type: z.literal('text'), maxLength: z.int().positive().optional(), ...commonKeys });

export const text: ParameterType<typeof schema> = {
  schema,
  domain({ maxLength }) {
    const words = maxLength ? `a text of at most ${maxLength} characters` : 'a text';
    return {
      text: { maxLength },
      describe: () => words,
      read: (value) => value,
      fault(value) {
        if (typeof value !== 'string') return ` must be ${words}, not ${quote(value)}`;
        const { length } = Array.from(value);
        return length <= (maxLength ?? Infinity) ? null : ` must be ${words}, not ${length} characters`;
      },
      forModel: () => ({
        schema: { type: 'string', ...(maxLength ? { maxLength } : {}) },
        tokens: Math.ceil((maxLength ?? 4000) * 0.75),
      }),
    };
  },
};
