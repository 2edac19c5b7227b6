/** A value in a unit is `value * size + zero` in the base unit of its dimension. */
interface Unit {
  readonly dimension: string;
  readonly size: number;
  readonly zero?: number;
}

type Sizes = Readonly<Record<string, number>>;

/** Each key holds the spellings of one unit. Those in small letters are also found in capitals. */
const NAMED: Readonly<Record<string, Sizes>> = {
  time: {
    'ns nsec nanosecond nanoseconds': 1e-9,
    'μs us usec micros microsecond microseconds': 1e-6,
    'ms msec msecs millis millisecond milliseconds': 1e-3,
    's sec secs second seconds': 1,
    'm min mins minute minutes': 60,
    'h hr hrs hour hours': 3600,
    'd day days': 86_400,
  },
  data: {
    'bit bits': 1 / 8,
    'kbit Kb': 1e3 / 8,
    'mbit Mb': 1e6 / 8,
    'gbit Gb': 1e9 / 8,
    'b byte bytes': 1,
    'kb kilobytes': 1e3,
    'mb megabytes': 1e6,
    'gb gigabytes': 1e9,
    'tb terabytes': 1e12,
    'kib Ki': 2 ** 10,
    'mib Mi': 2 ** 20,
    'gib Gi': 2 ** 30,
    'tib Ti': 2 ** 40,
  },
  share: { 'fraction ratio share': 1, '% percent pct': 1e-2, '‰': 1e-3, ppm: 1e-6 },
  dollars: { '$ usd dollar dollars': 1, 'cent cents ¢': 0.01 },
  euros: { '€ eur euro euros': 1, 'cent cents': 0.01 },
  pounds: { '£ gbp': 1 },
  m: { 'inch inches': 0.0254, 'ft feet': 0.3048, cm: 0.01 },
  g: { 'lb lbs': 453.59237, oz: 28.349523125, kg: 1e3 },
  L: { l: 1, ml: 1e-3, μl: 1e-6 },
  J: { wh: 3600, kwh: 3.6e6, mWh: 3.6, MWh: 3.6e9 },
  Pa: { bar: 1e5, mbar: 100, hPa: 100, psi: 6894.757293168, atm: 101_325 },
  Hz: { hz: 1, khz: 1e3, mhz: 1e6, ghz: 1e9 },
};
const PREFIXES: Sizes = { n: 1e-9, μ: 1e-6, u: 1e-6, m: 1e-3, '': 1, k: 1e3, M: 1e6, G: 1e9 };
const PREFIXED = ['m', 'g', 'L', 'J', 'W', 'V', 'A', 'N', 'Pa', 'Hz', 'mol'];
const TEMPERATURES = [
  ['K kelvin', 1, 0],
  ['°c C degc celsius', 1, 273.15],
  ['°f F degf fahrenheit', 5 / 9, (459.67 * 5) / 9],
] as const;
const RATES: Readonly<Record<string, string>> = {
  bps: 'bit/s',
  kbps: 'kbit/s',
  mbps: 'mbit/s',
  gbps: 'gbit/s',
  rps: 'req/s',
  qps: 'req/s',
  fps: 'frame/s',
};

/** A spelling may stand for several units, as `m` does for metres and minutes. */
const UNITS = new Map<string, Unit[]>();
function define(spellings: string, unit: Unit): void {
  for (const spelling of spellings.split(' ')) UNITS.set(spelling, [...(UNITS.get(spelling) ?? []), unit]);
}
for (const [dimension, sizes] of Object.entries(NAMED))
  for (const [spellings, size] of Object.entries(sizes)) define(spellings, { dimension, size });
for (const dimension of PREFIXED)
  for (const [prefix, size] of Object.entries(PREFIXES)) define(prefix + dimension, { dimension, size });
for (const [spellings, size, zero] of TEMPERATURES) define(spellings, { dimension: 'K', size, zero });

function unitsNamed(given: string): readonly Unit[] {
  const text = given.normalize('NFKC').trim();
  const small = text.toLowerCase();
  const rate =
    Object.hasOwn(RATES, small) && !text.includes('Bp') ? RATES[small] : text.replace(/Bps$/, 'B/s');
  const [above = '', below, more] = (rate ?? text).split(/\s*\/\s*| per /);
  if (below === undefined) return UNITS.get(text) ?? UNITS.get(small) ?? [];
  // Without a known unit on either side it is a path, as `val/loss` is.
  if (more !== undefined || !(isUnit(above) || isUnit(below))) return [];
  // What is counted in a rate, such as requests or tokens, is a dimension of its own.
  const orCounted = (part: string): readonly Unit[] => {
    const known = unitsNamed(part);
    return known.length > 0 ? known : [{ dimension: part.toLowerCase().slice(0, 3), size: 1 }];
  };
  return orCounted(above).flatMap((top) =>
    orCounted(below).map((bottom) => ({
      dimension: `${top.dimension}/${bottom.dimension}`,
      size: top.size / bottom.size,
    })),
  );
}

export function isUnit(text: string): boolean {
  return unitsNamed(text).length > 0;
}

/** Returns the function that turns numbers in one unit into the other, or undefined if there is none. */
export function conversion(from: string, to: string): ((value: number) => number) | undefined {
  const [pair] = unitsNamed(from).flatMap((source) =>
    unitsNamed(to).flatMap((target) => (source.dimension === target.dimension ? { source, target } : [])),
  );
  const plain = (unit: string): string =>
    unit
      .normalize('NFKC')
      .toLowerCase()
      .replace(/(?<=...)s$/, '');
  if (!pair) return plain(from) === plain(to) ? (value) => value : undefined;
  const { source, target } = pair;
  const shift = (source.zero ?? 0) - (target.zero ?? 0);
  if (source.size === target.size && shift === 0) return (value) => value;
  // Without the rounding, 1.1 s would be 1100.0000000000002 ms.
  return (value) => {
    const converted = (value * source.size + shift) / target.size;
    return Number(shift === 0 ? converted.toPrecision(15) : converted.toFixed(10)) + 0;
  };
}

/** Splits a name such as `latency (ms)`, `latency_ms` or `latencyMs`. Anything in brackets may be a unit. */
export function splitUnit(name: string): { stem: string; unit?: string } {
  const text = name
    .normalize('NFKC')
    .trim()
    .replace(/(?<=[\w)\]])[+-]$/, '');
  const [, before, bracketed] = /^(.+?)\s*[([](?:in )?([^()[\]]+)[)\]]$/.exec(text) ?? [];
  if (before && bracketed) return { stem: before, unit: bracketed.trim() };
  const [, stem, suffix] =
    /^(.+?)(?:[ _]in[ _]| \/ |, |[ _.-]|(?=%))([^\s_.-]+)$/.exec(text) ??
    /^(.*\p{Ll})(\p{Lu}\p{L}+)$/u.exec(text) ??
    [];
  // Any other single letter is more often an index, as in layer_b.
  const isSuffix = suffix !== undefined && isUnit(suffix) && !/^(?:[^s%$€£]|ratio|share|bar)$/i.test(suffix);
  return stem && isSuffix ? { stem, unit: suffix } : { stem: text };
}

/** The seconds in a duration such as `1:02:03`, `2:03.5`, `1m30s` or `0 days 00:00:01.5`. `2:03` could be two things. */
export function secondsIn(text: string): number | undefined {
  const clock =
    /^(?:(\d+) days?,? )?(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$/.exec(text) ??
    /^()()(\d+):([0-5]\d[.,]\d+)$/.exec(text) ??
    /^(?:(\d+) ?d ?)?(?:(\d+) ?h ?)?(?:(\d+) ?m(?:in)? ?)?(?:(\d+(?:[.,]\d+)?) ?s)?$/.exec(text);
  const parts: (string | undefined)[] = clock?.slice(1) ?? [];
  if (parts.filter(Boolean).length < 2) return undefined;
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = parts.map((part) =>
    Number(part?.replace(',', '.') ?? 0),
  );
  return Number((((days * 24 + hours) * 60 + minutes) * 60 + seconds).toPrecision(15));
}
