// Reads a config from standard input, and prints one line of JSON with its measurements.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { builtinModules, createRequire } from 'node:module';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

const config = JSON.parse(readFileSync(0, 'utf8'));
const input = existsSync('data') ? ownFiles() : nodeSource();
const params = {
  [constants.BROTLI_PARAM_QUALITY]: config.quality,
  [constants.BROTLI_PARAM_LGWIN]: config.window,
  [constants.BROTLI_PARAM_LGBLOCK]: config.block,
  [constants.BROTLI_PARAM_MODE]: constants[`BROTLI_MODE_${config.mode.toUpperCase()}`],
  [constants.BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING]: config.context_modelling ? 0 : 1,
};

const packed = fastest(() => brotliCompressSync(input, { params }));
const unpacked = fastest(() => brotliDecompressSync(packed.value));
if (!unpacked.value.equals(input)) throw new Error('The data did not survive the round trip.');

console.log(
  JSON.stringify({
    size: packed.value.length / 1000,
    compress_time: packed.ms,
    decompress_time: unpacked.ms,
    metrics: { ratio: input.length / packed.value.length },
  }),
);

/** Other work on the machine only ever adds time, so the fastest of several tries is the best estimate. */
function fastest(work) {
  const until = performance.now() + 150;
  let best = { ms: Infinity };
  do {
    const start = performance.now();
    const value = work();
    const ms = performance.now() - start;
    if (ms < best.ms) best = { value, ms };
  } while (performance.now() < until);
  return best;
}

function ownFiles() {
  const files = readdirSync('data', { withFileTypes: true }).filter((entry) => entry.isFile());
  return Buffer.concat(files.map(({ name }) => readFileSync(`data/${name}`)));
}

/** Real text that every machine with Node has: the source of the functions and classes that its modules export. */
function nodeSource() {
  const require = createRequire(import.meta.url);
  const noisy = /^(_|node:|sys$|punycode$|wasi$|repl$|domain$|inspector|trace_events$)/;
  const sources = new Set();
  for (const name of builtinModules.filter((module) => !noisy.test(module))) {
    const exported = valuesOf(require(name));
    for (const value of [...exported, ...exported.flatMap((one) => valuesOf(one?.prototype))]) {
      if (typeof value === 'function') sources.add(Function.prototype.toString.call(value));
    }
  }
  return Buffer.from([...sources].join('\n'));
}

/** Without calling getters, some of which warn. */
function valuesOf(object) {
  return Object.values(Object.getOwnPropertyDescriptors(object ?? {})).map(({ value }) => value);
}
