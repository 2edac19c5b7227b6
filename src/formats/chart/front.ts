import { isNoisy } from '../../run/noise/state';
import { nearestIn } from '../../analysis/requirements';
import { shorten } from '../../base/wording';
import { describeRequirements } from '../../problem/requirements';
import { isDrawnAsUnmet, isOutdated, type ValidCandidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { searchFor } from '../../searches/table';
import { axesIn, axisName, ORDER, type ChartAxis } from './axes';
import { dotsOf, framedCandidates, isInFrame, scaleOn, type Dot } from './frame';
import { requirementsAsSvg } from './limits';
import { gridAsSvg, inTenths, SERIES_COLOURS, STRONG, svgOf, textAt } from './markup';
import { notesOnNoise, uncertaintyAsSvg } from './noise';
import { boxPath, marksAt, plotOf, ring, staircaseOf, type Plot } from './plot';
import { widestTick } from './scale';

const WIDTH = 860;
const HEIGHT = 540;
const MARGIN = { left: 78, right: 28, top: 62, bottom: 56 };
const LINE_HEIGHT = 17;
const AXIS_TITLE = 'text-anchor="middle" font-weight="500"';
const [ACCENT = ''] = SERIES_COLOURS;

/** Every pair of objectives, each required metric against each objective, and a single objective against the order. */
export function axisPairs({ problem }: RunState): [ChartAxis, ChartAxis][] {
  const objectives = axesIn(problem, 'Objectives');
  const others = [...axesIn(problem, 'Required'), ...(objectives.length > 1 ? [] : [ORDER])];
  return [
    ...objectives.flatMap((x, index) =>
      objectives.slice(index + 1).map((y): [ChartAxis, ChartAxis] => [x, y]),
    ),
    ...others.flatMap((x) => objectives.map((y): [ChartAxis, ChartAxis] => [x, y])),
  ];
}

/** The Pareto chart as a file, with the same ranges and staircase as in the page. */
export function frontAsSvg(
  state: RunState,
  [x, y]: readonly [ChartAxis, ChartAxis],
  chosen: ValidCandidate | null,
): string {
  const { name, objectives } = state.problem;
  const framed = framedCandidates(state);
  const { valid, front } = framed;
  const frame = { x, y, xScale: scaleOn(x, framed, 9), yScale: scaleOn(y, framed, 7) };
  const notes = notesOnNoise(state);
  const margin = {
    ...MARGIN,
    left: Math.max(MARGIN.left, 36 + widestTick(frame.yScale, 12)),
    top: MARGIN.top + LINE_HEIGHT * notes.length,
  };
  const plot = inTenths(plotOf(frame, WIDTH, HEIGHT, margin));
  const shown = (candidates: readonly ValidCandidate[]): Dot[] =>
    dotsOf(frame, candidates).filter((dot) => isInFrame(frame, dot));
  const marks = (dots: readonly Dot[], colour: string, size: number): string => {
    const distinct = new Set(dots.map((dot) => marksAt([dot], plot, 'h0')));
    return `<path d="${[...distinct].join('')}" stroke="${colour}" stroke-width="${size}" stroke-linecap="round"/>`;
  };
  const dots = shown(valid);
  const beyond = dots.length < valid.length ? `. Beyond the axes: ${valid.length - dots.length}` : '';
  const unmet = valid.filter(isDrawnAsUnmet);
  const required = shorten(describeRequirements(state.problem.requirements ?? []), 50);
  const hollow = unmet.length > 0 ? `. Hollow: ${unmet.length} outside ${required}` : '';
  const outdated = valid.filter(isOutdated).length;
  const dominated = valid.length - unmet.length - front.length - outdated;
  const grey = outdated > 0 ? `${dominated} dominated and ${outdated} outdated` : `${dominated} dominated`;
  const excluded = shown(framed.excluded);
  const rings = excluded.length > 0 ? `. Grey rings: ${excluded.length} excluded` : '';
  const nearest = nearestIn(state);
  const staircase = objectives.length === 2 ? staircaseOf(dotsOf(frame, front), plot) : '';
  const seeds = valid.filter(({ author }) => author === 'seed').slice(0, 3);
  // The verdict of a noisy run is part of what the chart says about its noise.
  const verdict = isNoisy(state) ? null : searchFor(state.problem).describeVerdict?.(state);
  const title = verdict ? `${name}. ${verdict.headline}` : name;
  return svgOf(WIDTH, HEIGHT, `The Pareto front of ${name}`, [
    textAt(16, 26, title, `font-size="15" ${STRONG}`),
    textAt(16, 44, `${front.length} on the front in blue, and ${grey} in grey${hollow}${rings}${beyond}`),
    ...notes.map((line, index) => textAt(16, 44 + LINE_HEIGHT * (index + 1), line)),
    ...gridAsSvg(plot),
    textAt((plot.left + plot.right) / 2, HEIGHT - 14, inWords(x), AXIS_TITLE),
    textAt(-(plot.top + plot.bottom) / 2, 18, inWords(y), `${AXIS_TITLE} transform="rotate(-90)"`),
    ...requirementsAsSvg(plot, shown(unmet)),
    ...shown(nearest ? [nearest] : []).map((dot) => labelAsSvg(dot, `nearest: ${dot.candidate.id}`, plot)),
    marks(
      dots.filter(({ candidate }) => !isDrawnAsUnmet(candidate)),
      '#a9abb7',
      valid.length > 1000 ? 3.5 : 6.5,
    ),
    rings && `<path d="${marksAt(excluded, plot, ring(3))}" fill="none" stroke="#a9abb7"/>`,
    staircase && `<clipPath id="plot"><path d="${boxPath(plot)}"/></clipPath>`,
    staircase &&
      `<path d="${staircase}" fill="none" stroke="${ACCENT}" stroke-width="1.5" clip-path="url(#plot)"/>`,
    ...uncertaintyAsSvg(state, plot, shown(front)),
    marks(shown(front), ACCENT, 10),
    ...shown(seeds.filter(({ id }) => id !== (chosen ?? nearest)?.id)).map((dot) =>
      labelAsSvg(dot, 'seed', plot),
    ),
    ...shown(chosen ? [chosen] : []).map((dot) => labelAsSvg(dot, `candidate ${dot.candidate.id}`, plot)),
  ]);
}

function labelAsSvg(dot: Dot, text: string, plot: Plot): string {
  const [across, down] = plot.pixelOf(dot);
  const flipped = across > plot.right - 110;
  const anchor = `text-anchor="${flipped ? 'end' : 'start'}"`;
  const label = textAt(across + (flipped ? -13 : 13), down - 9, text, `${STRONG} ${anchor}`);
  return `<circle cx="${across}" cy="${down}" r="9" fill="none" stroke="#1b1c22"/>${label}`;
}

/** An axis's title has no arrow here, since a file may be drawn in a font that lacks it. */
function inWords(axis: ChartAxis): string {
  return `${axisName(axis)}${axis.goal ? `, ${axis.goal === 'min' ? 'lower' : 'higher'} is better` : ''}`;
}
