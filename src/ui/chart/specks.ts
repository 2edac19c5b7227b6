/** Beyond this many, dots become small squares, which are quicker to draw. */
export const CROWDED = 1000;

/** Gives a function that draws a dot, unless one has been drawn at nearly the same place. */
export function speckler(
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
