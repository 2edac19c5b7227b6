import { z } from 'zod';
import { canonicalKey, isJson, isList } from '../../base/json';
import { quote } from '../../base/wording';
import { choiceDomain } from './choices';
import { choiceSchema, commonKeys, type ParameterType } from './contract';

const schema = z.object({
  type: z.literal('categorical'),
  choices: z.array(choiceSchema).min(1),
  ...commonKeys,
});

export const categorical: ParameterType<typeof schema> = {
  schema,
  *check({ choices }) {
    const seen = new Set<string>();
    for (const [index, choice] of (isList(choices) ? choices : []).entries()) {
      if (!isJson(choice)) continue;
      if (seen.has(canonicalKey(choice)))
        yield { path: ['choices', index], message: `repeats the choice ${quote(choice)}` };
      seen.add(canonicalKey(choice));
    }
  },
  domain: ({ choices }) => ({
    ...choiceDomain(choices),
    // The choices "yes" and "007" stay the texts that they are.
    readCell: (guess, text) =>
      (text !== null && choices.includes(text)) || (typeof guess === 'boolean' && !choices.includes(guess))
        ? text
        : guess,
  }),
};
