import { z } from 'zod';
import { addressFault, PROVIDER_NAMES, type Connection } from '../../models/connection';
import { useDraft } from '../drafts/use-draft';
import { knownKey, type ModelRole } from './store';

const TYPED = z
  .object({
    connection: z.object({
      provider: z.enum(PROVIDER_NAMES),
      baseUrl: z.string(),
      key: z.string().optional(),
      model: z.string(),
    }),
    remember: z.boolean(),
    prices: z.object({ input: z.string(), output: z.string() }),
    /** The model for which the prices were given. They stay through a change, with a reminder. */
    pricedModel: z.string(),
  })
  .partial();
type Typed = z.infer<typeof TYPED>;

/** What is typed in the dialog and not yet used. The key is only in memory, and so is an address that may hold one. */
export function useTypedConnection(
  role: ModelRole,
): readonly [
  (Omit<Typed, 'connection'> & { connection?: Connection }) | undefined,
  (change: Typed | undefined) => void,
] {
  const [typed, setTyped] = useDraft(`${role}-model`, 'typed', TYPED);
  const change = (part: Typed | undefined): void => {
    const next = part && { ...typed, ...part };
    const given = next?.connection;
    const safe = given && {
      ...given,
      key: undefined,
      baseUrl: addressFault(given.baseUrl) ? '' : given.baseUrl,
    };
    setTyped(next, next && { ...next, connection: safe });
  };
  const given = typed?.connection;
  const connection = given && { ...given, key: given.key ?? knownKey(role, { ...given, key: '' }) };
  return [typed && { ...typed, connection }, change];
}
