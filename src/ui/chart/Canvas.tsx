import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { useTheme } from '../app/theme';
import type { Brushed } from './brush';

/** Draws in CSS pixels: all the marks, or only those in `brushed`. `colour` gives the theme's colour for a token. */
export type Paint = (
  pen: CanvasRenderingContext2D,
  colour: (token: string) => string,
  brushed: Brushed | null,
) => void;

interface Props {
  readonly width: number;
  readonly height: number;
  /** The marks are drawn again when this changes. */
  readonly paint: Paint;
  readonly brushed: Brushed | null;
}

/**
 * A layer for marks that may be tens of thousands, which SVG can't redraw in time. A brush fades them all and
 * draws its own on top, so that moving it redraws only those.
 */
export function BrushedCanvas(props: Props): ReactNode {
  return (
    <>
      <Canvas {...props} brushed={null} faded={props.brushed !== null} />
      {props.brushed && <Canvas {...props} />}
    </>
  );
}

function Canvas({ width, height, paint, brushed, faded }: Props & { faded?: boolean }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useLayoutEffect(() => {
    const element = canvas.current;
    const pen = element?.getContext('2d');
    if (!element || !pen) return;
    element.width = width * devicePixelRatio;
    element.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    paint(pen, colourOf, brushed);
  }, [width, height, paint, brushed, theme]);
  return <canvas ref={canvas} className={faded ? 'layer faded' : 'layer'} />;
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
  hollow = false,
): (left: number, top: number) => void {
  pen.fillStyle = colour;
  pen.strokeStyle = colour;
  pen.globalAlpha = alpha;
  const columns = (pen.canvas.width >> 1) + 1;
  const taken = new Uint8Array(columns * ((pen.canvas.height >> 1) + 1));
  return (left, top) => {
    const cell = (top >> 1) * columns + (left >> 1);
    if (taken[cell] !== 0) return;
    taken[cell] = 1;
    if (radius < 2 && !hollow) {
      pen.fillRect(left - radius, top - radius, 2 * radius, 2 * radius);
    } else {
      pen.beginPath();
      pen.arc(left, top, radius, 0, 2 * Math.PI);
      if (hollow) pen.stroke();
      else pen.fill();
    }
  };
}
