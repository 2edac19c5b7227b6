import type { Preferences } from '../../analysis/preferences';
import { chosenAxes } from '../../formats/chart/frame';
import { frontAsSvg } from '../../formats/chart/front';
import { asOptunaJournal } from '../../formats/optuna-export';
import { reportOf } from '../../formats/report';
import type { ValidCandidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { useView } from '../run/view';
import { download } from './download';

/** The exports that are whole documents. They load when one is first asked for. */
export async function downloadDocument(
  state: RunState,
  stem: string,
  format: 'html' | 'svg' | 'png' | 'optuna',
  { preferences, pick }: { preferences: Preferences; pick: ValidCandidate | null },
): Promise<void> {
  if (format === 'html') download(`${stem}-report.html`, reportOf(state, preferences));
  else if (format === 'optuna') download(`${stem}-optuna.log`, asOptunaJournal(state, state.candidates));
  else
    download(
      `${stem}-front.${format}`,
      format === 'svg' ? chartOf(state, pick) : await rasterised(chartOf(state, pick)),
    );
}

function chartOf(state: RunState, pick: ValidCandidate | null): string {
  const view = useView.getState();
  const { x, y } = chosenAxes(state.problem, view);
  return frontAsSvg(
    state,
    [
      { ...x, log: view.x.log ?? x.log },
      { ...y, log: view.y.log ?? y.log },
    ],
    pick,
  );
}

/** At twice the size, to stay sharp on a slide. */
async function rasterised(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
