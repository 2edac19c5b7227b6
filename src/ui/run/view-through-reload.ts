import { z } from 'zod';
import { ignoringErrors } from '../../base/errors';
import { parseJson } from '../../base/parse-json';
import { FRESH_VIEW, useView } from './view';

const index = z.int().nullable();
const axis = z.object({
  key: z.string().nullable(),
  log: z.boolean().nullable(),
  zoom: z.tuple([z.number(), z.number()]).nullable(),
});
// JSON writes the open end of a range as null.
const range = z.object({
  low: z.number().catch(-Infinity),
  high: z.number().catch(Infinity),
  missing: z.boolean(),
});
const KEPT = z.object({
  generation: index,
  pinned: index,
  selected: index,
  brush: z.record(z.string(), range),
  x: axis,
  y: axis,
  showAll: z.boolean(),
});

/** Keeps this tab's view of a run through a reload. The function that it returns forgets the view. */
export function keepViewThroughReload(id: string): () => void {
  const key = `paretoscope.view.${id}`;
  const kept = KEPT.safeParse(parseJson(ignoringErrors(() => sessionStorage.getItem(key)) ?? '')).data;
  if (kept) useView.setState(kept);
  const keep = (): void =>
    ignoringErrors(() => sessionStorage.setItem(key, JSON.stringify(useView.getState())));
  addEventListener('pagehide', keep);
  return () => {
    removeEventListener('pagehide', keep);
    ignoringErrors(() => sessionStorage.removeItem(key));
    useView.setState(FRESH_VIEW);
  };
}
