import { z } from 'zod';
import { commonKeys, type EvaluatorDefinition } from './definition';

const schema = z.object({ manual: z.literal(true), repeats: commonKeys.repeats, noisy: commonKeys.noisy });

export const manual = {
  schema,
  published: [schema.strict().describe('A person enters the results.')],
  keys: '"manual": true',
  matches: (raw) => raw.manual !== undefined,
  costly: true,
  byHand: true,
  describeAccess: () => null,
  summarise: () => ({ sentence: 'You measure each candidate, and enter its results.' }),
  form: {
    label: 'By hand',
    position: 5,
    help: 'Candidates wait in a table until you type or paste their results, for as long as that takes.',
    starter: () => ({ manual: true }),
    fields: [],
  },
} satisfies EvaluatorDefinition<z.infer<typeof schema>>;
