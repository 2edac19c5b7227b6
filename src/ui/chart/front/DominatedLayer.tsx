import { useCallback, type ReactNode } from 'react';
import { BrushedCanvas, dotPainter, MANY_DOTS, type Paint } from '../Canvas';
import type { LayerProps } from './FrontLayer';

/** The grey marks: a dot for each dominated result, and a ring for each excluded one. */
export function DominatedLayer({ scene, plot, brushed }: Omit<LayerProps, 'moment'>): ReactNode {
  const { dominated: dots, excluded } = scene;
  const paint = useCallback<Paint>(
    (pen, colour, only) => {
      const radius = dots.length > MANY_DOTS ? 1.4 : 3.2;
      const draw = dotPainter(pen, colour(only ? '--text-faint' : '--dominated'), only ? 0.9 : 0.8, radius);
      for (const dot of dots) if (!only || only.has(dot.candidate.id)) draw(...plot.pixelOf(dot));
      // An excluded result is in no brush, since a brush selects among those that apply.
      if (only || excluded.length === 0) return;
      const drawRing = dotPainter(pen, colour('--text-faint'), 0.7, radius, true);
      for (const dot of excluded) drawRing(...plot.pixelOf(dot));
    },
    [dots, excluded, plot],
  );
  return <BrushedCanvas width={plot.width} height={plot.height} paint={paint} brushed={brushed} />;
}
