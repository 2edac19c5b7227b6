import { useRef, type DOMAttributes, type MouseEvent } from 'react';
import type { Pixel } from '../../formats/chart/plot';

export interface Drag {
  readonly from: Pixel;
  readonly to: Pixel;
}

/** A shorter move is a click. */
const LEAST_PIXELS = 4;

interface Listeners {
  readonly onDrag: (drag: Drag) => void;
  readonly onDrop?: (drag: Drag) => void;
  readonly onClick?: (pixel: Pixel) => void;
  readonly onHover?: (pixel: Pixel | null) => void;
}

/** Tells drags from clicks, in the element's own pixels. */
export function useDrag({ onDrag, onDrop, onClick, onHover }: Listeners): DOMAttributes<Element> {
  const press = useRef<{ from: Pixel; moved: boolean } | null>(null);
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      press.current = { from: pixelUnder(event), moved: false };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const [held, to] = [press.current, pixelUnder(event)];
      if (held) held.moved ||= Math.hypot(to[0] - held.from[0], to[1] - held.from[1]) >= LEAST_PIXELS;
      onHover?.(held?.moved ? null : to);
      if (held?.moved) onDrag({ from: held.from, to });
    },
    onPointerUp(event) {
      const [held, to] = [press.current, pixelUnder(event)];
      press.current = null;
      if (held?.moved) onDrop?.({ from: held.from, to });
      else if (held) onClick?.(to);
    },
    onPointerCancel: () => (press.current = null),
    onPointerLeave: () => onHover?.(null),
  };
}

export function pixelUnder({ currentTarget, clientX, clientY }: MouseEvent): Pixel {
  const box = currentTarget.getBoundingClientRect();
  return [clientX - box.left, clientY - box.top];
}
