import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';

/** Drawn at twice its size, in the page's font. That has Latin, Greek and Cyrillic letters. */
export async function pngOf(svg: string): Promise<Uint8Array> {
  await initWasm(readFileSync(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));
  const assets = new URL('../page/assets/', import.meta.url);
  const fonts = readdirSync(assets)
    .filter((file) => file.endsWith('.woff2'))
    .sort((a, b) => Number(b.startsWith('inter-latin-w')) - Number(a.startsWith('inter-latin-w')));
  const font = { fontBuffers: fonts.map((file) => readFileSync(new URL(file, assets))) };
  return new Resvg(svg, { font, fitTo: { mode: 'zoom', value: 2 } }).render().asPng();
}
