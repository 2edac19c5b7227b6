import { create } from 'zustand';
import type { Extent } from '../../formats/chart/extent';
import type { AxisOptions } from '../../formats/chart/frame';

/** The values that are wanted on one axis. An open end is infinite. */
export interface BrushRange {
  readonly low: number;
  readonly high: number;
  /** Candidates without a value are wanted too: the failed, or those in which the parameter is inactive. */
  readonly missing: boolean;
}

/** By the key of the axis. A candidate is in the brush if it is in every range. */
export type Brush = Readonly<Record<string, BrushRange>>;

/** What the person is looking at. One selection and one brush run through every chart and table. */
export interface View {
  /** Null follows the latest. */
  readonly generation: number | null;
  readonly pinned: number | null;
  /** Null shows the best. */
  readonly selected: number | null;
  readonly hovered: number | null;
  /** The key of a config that the person added. Its candidate is selected when it appears. */
  readonly expected: string | null;
  readonly brush: Brush;
  readonly x: AxisOptions;
  readonly y: AxisOptions;
  /** The axes also reach the points that are far from the front. */
  readonly showAll: boolean;
}

const ANY_AXIS: AxisOptions = { key: null, log: null, zoom: null };

export const FRESH_VIEW: View = {
  generation: null,
  pinned: null,
  selected: null,
  hovered: null,
  expected: null,
  brush: {},
  x: ANY_AXIS,
  y: ANY_AXIS,
  showAll: false,
};

export const useView = create<View>(() => FRESH_VIEW);

export function select(selected: number | null): void {
  useView.setState({ selected });
}

/** Also brings the details into view, where a narrow screen has them elsewhere on the page. */
export function reveal(id: number): void {
  select(id);
  document.getElementById('candidate')?.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
}

export function hover(hovered: number | null): void {
  useView.setState({ hovered });
}

/** Null shows the whole of an axis again. */
export function zoomTo(across: Extent | null, up: Extent | null): void {
  useView.setState(({ x, y }) => ({ x: { ...x, zoom: across }, y: { ...y, zoom: up } }));
}

/** At the last generation, the view follows the run. */
export function showGeneration(generation: number, last: number | undefined): void {
  useView.setState({ generation: generation === last ? null : generation });
}
