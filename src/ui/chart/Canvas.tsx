import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { useTheme } from '../app/theme';

/** A pen in CSS pixels, and the colours of the theme by their tokens. */
export type Paint = (pen: CanvasRenderingContext2D, colour: (token: string) => string) => void;

interface Props {
  readonly width: number;
  readonly height: number;
  /** The canvas is drawn again when this changes. */
  readonly paint: Paint;
  readonly className?: string;
}

/** A layer for marks that may be tens of thousands, which SVG can't redraw in time. */
export function Canvas({ width, height, paint, className = '' }: Props): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useLayoutEffect(() => {
    const element = canvas.current;
    const pen = element?.getContext('2d');
    if (!element || !pen) return;
    element.width = width * devicePixelRatio;
    element.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    paint(pen, colourOf);
  }, [width, height, paint, theme]);
  return <canvas ref={canvas} className={`layer ${className}`} />;
}

const colours = new Map<string, string>();

/** Asking for a style makes the browser lay the page out, so each is asked for once in a theme. */
function colourOf(token: string): string {
  const key = `${document.documentElement.dataset.theme}${token}`;
  const colour = colours.get(key) ?? getComputedStyle(document.documentElement).getPropertyValue(token);
  colours.set(key, colour);
  return colour;
}

/** Beyond this many, dots become small squares, which are quicker to draw. */
export const MANY_DOTS = 1000;

/** Gives a function that draws a dot, unless one has been drawn at nearly the same place. */
export function dotPainter(
  pen: CanvasRenderingContext2D,
  colour: string,
  alpha: number,
  radius: number,
): (left: number, top: number) => void {
  pen.fillStyle = colour;
  pen.globalAlpha = alpha;
  const columns = (pen.canvas.width >> 1) + 1;
  const taken = new Uint8Array(columns * ((pen.canvas.height >> 1) + 1));
  return (left, top) => {
    const cell = (top >> 1) * columns + (left >> 1);
    if (taken[cell] !== 0) return;
    taken[cell] = 1;
    if (radius < 2) {
      pen.fillRect(left - radius, top - radius, 2 * radius, 2 * radius);
    } else {
      pen.beginPath();
      pen.arc(left, top, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  };
}
