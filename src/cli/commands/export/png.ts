import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';

/** The signs of our charts that the font lacks, and the SVG text that stands in for each. */
const STAND_INS: Readonly<Record<string, string>> = { '≤': '&#60;=', '≥': '&#62;=' };

let started: Promise<void> | undefined;

/** Drawn at twice its size, in the page's font. That has Latin, Greek and Cyrillic letters. */
export async function pngOf(
  svg: string,
  assets = new URL('../page/assets/', import.meta.url),
): Promise<Uint8Array> {
  started ??= initWasm(
    readFileSync(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')),
  );
  await started;
  const fonts = readdirSync(assets)
    .filter((file) => /-wght-normal.*\.woff2$/.test(file))
    .sort((a, b) => Number(b.startsWith('inter-latin-w')) - Number(a.startsWith('inter-latin-w')));
  const font = { fontBuffers: fonts.map((file) => readFileSync(new URL(file, assets))) };
  const drawable = svg.replace(/[≤≥]/g, (sign) => STAND_INS[sign] ?? sign);
  return new Resvg(drawable, { font, fitTo: { mode: 'zoom', value: 2 } }).render().asPng();
}
