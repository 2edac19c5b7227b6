import { useCallback, type ReactNode } from 'react';
import { BrushedCanvas, dotPainter, MANY_DOTS, type Paint } from '../Canvas';
import type { LayerProps } from './FrontLayer';

export function DominatedLayer({ scene, plot, brushed }: Omit<LayerProps, 'moment'>): ReactNode {
  const dots = scene.dominated;
  const paint = useCallback<Paint>(
    (pen, colour, only) => {
      const radius = dots.length > MANY_DOTS ? 1.4 : 3.2;
      const draw = dotPainter(pen, colour(only ? '--text-faint' : '--dominated'), only ? 0.9 : 0.8, radius);
      for (const dot of dots) if (!only || only.has(dot.candidate.id)) draw(...plot.pixelOf(dot));
    },
    [dots, plot],
  );
  return <BrushedCanvas width={plot.width} height={plot.height} paint={paint} brushed={brushed} />;
}
