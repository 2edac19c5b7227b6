import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { useTheme } from '../app/theme';
import type { Plot } from './plot';
import type { Dot } from './scene';

/** The dominated candidates. There may be tens of thousands, which SVG can't redraw in time. */
export function Crowd({ dots, plot }: { dots: readonly Dot[]; plot: Plot }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useLayoutEffect(() => {
    const element = canvas.current;
    const pen = element?.getContext('2d');
    if (!element || !pen) return;
    element.width = plot.width * devicePixelRatio;
    element.height = plot.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = getComputedStyle(element).color;
    pen.globalAlpha = 0.8;
    const radius = dots.length > 1000 ? 1.8 : 3.2;
    for (const dot of dots) {
      pen.beginPath();
      pen.arc(...plot.pixelOf(dot), radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }, [dots, plot, theme]);
  return <canvas ref={canvas} className="layer crowd" />;
}
