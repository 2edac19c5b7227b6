import type { RunState } from '../../run/state/state';
import { useView } from '../run/view';
import { brushedIn, type Brushed } from './brush';

export function useBrushed(state: RunState): Brushed | null {
  return brushedIn(
    state,
    useView((view) => view.brush),
  );
}
