// Measures pack.mjs. The candidate runs in another process, and only its list of numbers comes back.
// The clock, the check and the sum are all here, where none of its code runs.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const COUNT = 26;
const SECONDS = 8;

/** What is wrong with a packing, or undefined. There is no tolerance, since a search would learn to use it. */
function faultIn(circles) {
  if (!Array.isArray(circles) || circles.length !== COUNT)
    return `packCircles() must return a list of ${COUNT} circles`;
  for (const [index, circle] of circles.entries()) {
    if (!Array.isArray(circle) || circle.length !== 3 || !circle.every(Number.isFinite))
      return `circle ${index} must be three finite numbers, not ${JSON.stringify(circle).slice(0, 80)}`;
    const [x, y, radius] = circle;
    if (radius <= 0) return `circle ${index} has the radius ${radius}, which must be above 0`;
    const outside = radius - Math.min(x, y, 1 - x, 1 - y);
    if (outside > 0) return `circle ${index} leaves the square by ${outside.toPrecision(3)}`;
    for (const [other, [otherX, otherY, otherRadius]] of circles.slice(0, index).entries()) {
      const overlap = radius + otherRadius - Math.hypot(x - otherX, y - otherY);
      if (overlap > 0) return `circles ${other} and ${index} overlap by ${overlap.toPrecision(3)}`;
    }
  }
}

function picture(circles) {
  const shapes = circles.map(
    ([x, y, radius]) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="steelblue"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">${shapes.join('')}</svg>\n`;
}

/** What Node printed as the program failed, with the error first, and without folders and Node's own frames. */
function causeIn(printed) {
  const trace = printed.replace(/file:\S*\//g, '').replace(/^.*(node:internal|Node\.js v).*\n/gm, '');
  return `${/^\w*Error.*/m.exec(trace)?.[0] ?? 'the program failed'}\n${trace.trim().slice(-1500)}`;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function measure() {
  const start = performance.now();
  const child = spawnSync(process.execPath, ['run.mjs'], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: SECONDS * 1000,
    killSignal: 'SIGKILL',
  });
  const time = Math.ceil((performance.now() - start) / 100) / 10;
  process.stderr.write(child.stdout ?? '');
  if (child.error?.code === 'ETIMEDOUT') return { error: `the program took more than ${SECONDS} seconds` };
  if (child.status !== 0) return { error: child.error?.message ?? causeIn(child.stderr) };

  const circles = parsed(child.output[3]);
  const error = faultIn(circles);
  if (error) return { error };
  const folder = process.env.PARETOSCOPE_ARTIFACTS;
  if (folder) writeFileSync(join(folder, 'circles.svg'), picture(circles));
  const radii = circles.map(([, , radius]) => radius);
  return {
    radii: radii.reduce((sum, radius) => sum + radius),
    time,
    feedback: `The radii run from ${Math.min(...radii).toFixed(4)} to ${Math.max(...radii).toFixed(4)}.`,
  };
}

console.log(JSON.stringify(measure()));
