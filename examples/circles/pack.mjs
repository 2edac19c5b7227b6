// EVOLVE-BLOCK-START
/** Equal circles on a grid of six columns and five rows, of which four cells stay empty. */
function arrange(count) {
  const radius = 1 / 12 - 1e-12;
  const circles = [];
  for (let index = 0; index < count; index++) {
    const column = index % 6;
    const row = Math.floor(index / 6);
    circles.push([(column + 0.5) / 6, (row + 0.5) / 5, radius]);
  }
  return circles;
}
// EVOLVE-BLOCK-END

/** Gives 26 circles as [x, y, radius]. They lie in the unit square, and none overlaps another. */
export function packCircles() {
  return arrange(26);
}
