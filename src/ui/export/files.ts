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
  preferences: Preferences,
  pick: ValidCandidate | null,
  part: string | null,
): Promise<void> {
  if (format === 'html') download(`${stem}-report.html`, reportOf(state, preferences, part));
  else if (format === 'optuna') download(`${stem}-optuna.log`, asOptunaJournal(state, state.candidates));
  else if (format === 'svg') download(`${stem}-front.svg`, chartOf(state, pick));
  else download(`${stem}-front.png`, await rasterised(chartOf(state, pick)));
}

function chartOf(state: RunState, pick: ValidCandidate | null): string {
  const view = useView.getState();
  const axes = chosenAxes(state.problem, view);
  const x = { ...axes.x, log: view.x.log ?? axes.x.log };
  const y = { ...axes.y, log: view.y.log ?? axes.y.log };
  return frontAsSvg(state, [x, y], pick);
}

/** Draws the picture at twice its size, so that it stays sharp on a slide. */
async function rasterised(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
