// Runs the candidate, in the process that measure.mjs starts for it, and writes its circles to descriptor 3.
import { writeSync } from 'node:fs';

// A xorshift generator with a fixed start, so that a program that draws random numbers can be measured again.
let state = 2463534242;
Math.random = () => {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) / 2 ** 32;
};

const { packCircles } = await import('./pack.mjs');
const circles = await packCircles();
const plain = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value);
writeSync(3, JSON.stringify(circles ?? null, plain));
process.exit(0);
