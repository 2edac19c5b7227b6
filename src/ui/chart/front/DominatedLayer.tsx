import { useCallback, type ReactNode } from 'react';
import type { Dot } from '../../../formats/chart/frame';
import type { Plot } from '../../../formats/chart/plot';
import { Canvas, dotPainter, MANY_DOTS, type Paint } from '../Canvas';
import type { Brushed } from '../brush';

/** The dominated candidates. A brush fades those that it leaves out. */
export function DominatedLayer({
  dots,
  plot,
  brushed,
}: {
  dots: readonly Dot[];
  plot: Plot;
  brushed: Brushed | null;
}): ReactNode {
  const radius = dots.length > MANY_DOTS ? 1.4 : 3.2;
  const all = useCallback<Paint>(
    (pen, colour) => {
      const speck = dotPainter(pen, colour('--dominated'), 0.8, radius);
      for (const dot of dots) speck(...plot.pixelOf(dot));
    },
    [dots, plot, radius],
  );
  const some = useCallback<Paint>(
    (pen, colour) => {
      const speck = dotPainter(pen, colour('--text-faint'), 0.9, radius);
      for (const dot of dots) if (brushed?.has(dot.candidate.id)) speck(...plot.pixelOf(dot));
    },
    [dots, plot, radius, brushed],
  );
  return (
    <>
      <Canvas width={plot.width} height={plot.height} paint={all} className={brushed ? 'faded' : ''} />
      {brushed && <Canvas width={plot.width} height={plot.height} paint={some} />}
    </>
  );
}
