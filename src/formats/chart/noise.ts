import { describeNoise, ERRORS_OF_DOUBT, noiseIn, varies } from '../../analysis/uncertainty';
import { runVerdict } from '../../analysis/verdicts';
import type { RunState } from '../../run/state/state';
import type { Dot } from './frame';
import { SERIES_COLOURS } from './markup';
import type { Plot } from './plot';
import { linksOf, linksPath, whiskersOf, whiskersPath } from './whiskers';

/** SVG does not wrap a text, so it is cut at spaces into lines that fit the exported chart. */
const LINE = /\S.{0,124}(?=\s|$)|\S{1,125}/g;
const MOST_LINES = 8;

/** The lines under an exported chart's title that give the verdict and explain the marks of a noisy run. */
export function notesOnNoise(state: RunState): string[] {
  const hasBars = state.problem.objectives.some(({ name }) => varies(state, name));
  const marks = `Dots are estimates, and bars ± ${ERRORS_OF_DOUBT} standard errors. A band joins those that can't be told apart.`;
  return [runVerdict(state), describeNoise(state), hasBars ? marks : null]
    .flatMap((text) => text?.match(LINE) ?? [])
    .slice(0, MOST_LINES);
}

/** The error bars of the front, and the bands between its members that can't be told apart. */
export function uncertaintyAsSvg(state: RunState, plot: Plot, front: readonly Dot[]): string[] {
  if (!noiseIn(state)) return [];
  const stroke = `fill="none" stroke="${SERIES_COLOURS[0]}"`;
  return [
    `<path d="${linksPath(linksOf(state, plot, front), plot)}" ${stroke} stroke-width="20" stroke-opacity="0.2" stroke-linecap="round"/>`,
    `<path class="error-bars" d="${whiskersPath(whiskersOf(state, plot, front), plot)}" ${stroke} stroke-opacity="0.7"/>`,
  ];
}
