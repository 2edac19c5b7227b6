import { z } from 'zod';
import { commonKeys, type EvaluatorDefinition } from './definition';

const schema = z.object({ url: z.string().min(1), ...commonKeys });

export const service = {
  schema,
  published: [schema.strict().describe('A service that takes each config by POST.')],
  keys: '"url"',
  matches: ({ url }) => url !== undefined,
  check({ url }) {
    const message = typeof url === 'string' && url !== '' && faultInAddress(url);
    return message ? [{ path: ['url'], message }] : [];
  },
  costly: true,
  addressOf: ({ url }) => url,
  describeAccess: ({ url }) => `sends configs to ${url}`,
  summarise: ({ url }) => ({ sentence: 'Each config is posted to this address.', verbatim: url }),
  form: {
    label: 'URL',
    position: 4,
    help: 'Each config is posted as {"config": …}. Answer 200 with the objectives, or 422 with {"error": …} to fail the candidate.',
    starter: () => ({ url: 'http://localhost:8000/evaluate' }),
    fields: [{ name: 'url', label: 'Address', as: 'text', empty: '' }],
  },
} satisfies EvaluatorDefinition<z.infer<typeof schema>>;

function faultInAddress(address: string): string | null {
  if (!/^https?:\/\//i.test(address)) return 'must begin with http:// or https://';
  if (!URL.canParse(address)) return 'is not a valid address. Check its host and port';
  const { username, password } = new URL(address);
  return username || password ? 'must not hold a user name or password, since the log keeps it' : null;
}
