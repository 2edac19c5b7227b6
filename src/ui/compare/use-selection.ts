import { useEffect } from 'react';
import { z } from 'zod';
import { draftKey, keepDraft, readDraft } from '../drafts/store';
import { useDraft } from '../drafts/use-draft';
import { useView, type View } from '../run/view';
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

const axis = z.object({ key: z.string().nullable(), log: z.boolean().nullable() });
const SHOWN = z.object({ generation, x: axis, y: axis });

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

/** Side B and the axes belong to the view that all tabs of a run share. They are stored only while Compare is open. */
export function useViewThroughReload(id: string): void {
  useEffect(() => {
    const key = draftKey(id, 'compare-view');
    const shown = SHOWN.safeParse(readDraft(key)).data;
    if (shown) useView.setState({ ...shown, x: { ...shown.x, zoom: null }, y: { ...shown.y, zoom: null } });
    const keep = (view: View): void => keepDraft(key, SHOWN.parse(view));
    keep(useView.getState());
    const stop = useView.subscribe((view, old) => {
      if (view.generation !== old.generation || view.x !== old.x || view.y !== old.y) keep(view);
    });
    return () => {
      stop();
      keepDraft(key, undefined);
    };
  }, [id]);
}
