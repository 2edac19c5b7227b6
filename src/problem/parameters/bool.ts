import { z } from 'zod';
import { choiceDomain } from './choices';
import { commonKeys, type ParameterType } from './contract';

const schema = z.object({ type: z.literal('bool'), ...commonKeys });

export const bool: ParameterType<typeof schema> = {
  schema,
  domain: () => ({
    ...choiceDomain([true, false], { sorted: [false, true], words: 'true or false' }),
    readCell: (guess) => (guess === 0 || guess === 1 ? guess === 1 : guess),
    forModel: () => ({ schema: { type: 'boolean' }, tokens: 10 }),
  }),
};
