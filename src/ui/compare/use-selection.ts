import { useEffect } from 'react';
import { z } from 'zod';
import { draftKey, keepDraft } from '../drafts/store';
import { useDraft } from '../drafts/use-draft';
import { useView } from '../run/view';
import { useStoredRuns } from '../runs/store';

const generation = z.int().nullable();
const SELECTION = z.object({
  otherId: z.string(),
  generation,
  layout: z.enum(['overlaid', 'apart']),
  /** The generation that was pinned when A was chosen. A later pin takes A's place. */
  pinned: generation,
});
type Selection = z.infer<typeof SELECTION>;

/** Side A of a run's comparison, and the layout. */
export function useSelection(id: string): readonly [Selection, (change: Partial<Selection>) => void] {
  const [kept, keep] = useDraft(id, 'compare', SELECTION);
  const pinned = useView((view) => view.pinned);
  const isGone = useStoredRuns(
    ({ runs }) =>
      kept?.otherId !== id &&
      runs?.some((run) => run.id === kept?.otherId && run.deletedAt === null) === false,
  );
  const selection: Selection =
    kept && !isGone && (pinned === null || pinned === kept.pinned)
      ? kept
      : { otherId: id, generation: pinned, layout: kept?.layout ?? 'overlaid', pinned };
  const isNewPin = pinned !== null && selection !== kept;
  const { layout } = selection;
  useEffect(() => {
    if (isNewPin) keepDraft(draftKey(id, 'compare'), { otherId: id, generation: pinned, layout, pinned });
  }, [id, isNewPin, pinned, layout]);
  return [selection, (change) => keep({ ...selection, ...change })];
}
