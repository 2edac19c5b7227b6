import { useMemo } from 'react';
import { chosenAxes, scaleOn, type Frame, type FramedCandidates } from '../../formats/chart/frame';
import type { Problem } from '../../problem/schema';
import { useView } from '../run/view';
import { NARROW_CHART } from './PlotAxes';

export interface ChosenFrame extends Frame {
  readonly xScale: ReturnType<typeof scaleOn>;
  readonly yScale: ReturnType<typeof scaleOn>;
}

/** The axes that the user has chosen, fitted to the candidates. */
export function useFrame(problem: Problem, candidates: FramedCandidates, width: number): ChosenFrame {
  const across = useView((view) => view.x);
  const up = useView((view) => view.y);
  const showAll = useView((view) => view.showAll);
  const ticks = width < NARROW_CHART ? 5 : 9;
  return useMemo(() => {
    const { x, y } = chosenAxes(problem, { x: across, y: up });
    return {
      x,
      y,
      xScale: scaleOn(x, candidates, ticks, { ...across, showAll }),
      yScale: scaleOn(y, candidates, 7, { ...up, showAll }),
    };
  }, [problem, candidates, across, up, showAll, ticks]);
}
