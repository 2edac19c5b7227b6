import { create } from 'zustand';

/** What the person is looking at. One selection runs through the chart, the table and the details. */
export interface View {
  /** Null follows the latest. */
  readonly generation: number | null;
  readonly pinned: number | null;
  /** Null shows the best. */
  readonly selected: number | null;
  readonly hovered: number | null;
}

export const FRESH_VIEW: View = { generation: null, pinned: null, selected: null, hovered: null };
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
