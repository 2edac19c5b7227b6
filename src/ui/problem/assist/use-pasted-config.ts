import { z } from 'zod';
import { KIND_NAMES } from '../../../config-files/names';
import { useDraft } from '../../drafts/use-draft';
import { withSecretsHidden } from './hide-secrets';

const PASTED = z
  .object({
    text: z.string(),
    ticks: z.array(z.tuple([z.string(), z.boolean()])),
    fillsCommand: z.boolean(),
    kind: z.enum(KIND_NAMES),
    path: z.string(),
  })
  .partial();
type Pasted = z.infer<typeof PASTED>;

/** What is typed in the dialog for a pasted config. Its secrets are only in memory. Undefined discards it. */
export function usePastedConfig(id: string): readonly [Pasted, (change: Pasted | undefined) => void] {
  const [pasted = {}, setPasted] = useDraft(id, 'config', PASTED);
  const change = (part: Pasted | undefined): void => {
    const next = part && { ...pasted, ...part };
    setPasted(
      next,
      next && { ...next, text: withSecretsHidden(next.text ?? '', { kind: next.kind, name: next.path }) },
    );
  };
  return [pasted, change];
}
