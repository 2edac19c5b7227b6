/** Units that go together, from the smallest up, each with its size in bytes or in seconds. */
export interface UnitScale {
  readonly measures: 'size' | 'time';
  readonly units: readonly (readonly [name: string, size: number])[];
  /** Matches the names of the settings that take these units. Without it, all do. */
  readonly settings?: RegExp;
}

export interface Quantity {
  readonly amount: number;
  readonly unit: string;
}

/** A scale from the names for bytes, kilobytes and so on. */
export function sizeScale(names: readonly string[], factor = 1024): UnitScale {
  let size = 1 / factor;
  return { measures: 'size', units: names.map((name) => [name, Math.round((size *= factor))]) };
}

const SECONDS: Readonly<Record<string, number>> = {
  us: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  min: 60,
  h: 3600,
  d: 86_400,
};

export function timeScale(names: readonly string[]): UnitScale {
  return { measures: 'time', units: names.map((name) => [name, SECONDS[name] ?? 1]) };
}

const COMMON_SCALES = [
  sizeScale(['B', 'KB', 'MB', 'GB', 'TB']),
  sizeScale(['B', 'kB', 'MB', 'GB', 'TB']),
  sizeScale(['b', 'kb', 'mb', 'gb', 'tb']),
  sizeScale(['B', 'KiB', 'MiB', 'GiB', 'TiB']),
  sizeScale(['', 'Ki', 'Mi', 'Gi', 'Ti']),
  sizeScale(['', 'K', 'M', 'G', 'T']),
  sizeScale(['', 'k', 'm', 'g', 't']),
  timeScale(['us', 'ms', 's', 'm', 'h', 'd']),
  timeScale(['us', 'ms', 's', 'min', 'h', 'd']),
];

const LONG_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^bytes?$/i, 'B'],
  [/^kilobytes?$/i, 'KB'],
  [/^megabytes?$/i, 'MB'],
  [/^gigabytes?$/i, 'GB'],
  [/^(?:[µμ]s|microseconds?)$/, 'us'],
  [/^(?:msec|milliseconds?)$/, 'ms'],
  [/^sec(?:ond)?s?$/, 's'],
  [/^min(?:ute)?s?$/, 'min'],
  [/^hours?$/, 'h'],
  [/^days?$/, 'd'],
];

/** The unit's place in the scale, or -1. */
function stepOf({ units }: UnitScale, unit: string): number {
  const exact = units.findIndex(([name]) => name === unit);
  return exact >= 0 ? exact : units.findIndex(([name]) => name.toLowerCase() === unit.toLowerCase());
}

export function isUnit(unit: string): boolean {
  return unit === '%' || COMMON_SCALES.some(({ units }) => units.some(([name]) => name === unit));
}

/** The scale's own name for a parameter's unit, as `Mi` is for `MB`. Undefined if it measures something else. */
function nameIn(scale: UnitScale, unit: string): string | undefined {
  const short = LONG_NAMES.find(([pattern]) => pattern.test(unit))?.[1] ?? unit;
  const common = COMMON_SCALES.find((one) => one.measures === scale.measures && stepOf(one, short) >= 0);
  const size = common?.units[stepOf(common, short)]?.[1] ?? NaN;
  // A megabyte is the same step of a scale whether the scale counts in 1,000s or in 1,024s.
  return scale.units.find(([, other]) => Math.abs(other / size - 1) < 0.2)?.[0];
}

/**
 * An amount in a unit that the file knows. That is the file's own unit, unless the parameter declares another of the
 * same sort. `known` holds the scales of a reader that takes only whole numbers, so a fraction gets a smaller unit.
 */
export function inFilesUnit(
  amount: number,
  units: { readonly file: string; readonly parameter?: string },
  known: readonly UnitScale[],
): Quantity {
  const { file, parameter = file } = units;
  const spells = ({ units: steps }: UnitScale): boolean => steps.some(([name]) => name === file);
  const scales =
    file === ''
      ? known
      : [...known.filter((scale) => stepOf(scale, file) >= 0), ...COMMON_SCALES.filter(spells)];
  const scale = scales.find((one) => nameIn(one, parameter) !== undefined);
  if (!scale || parameter === '') return { amount, unit: file };
  const step = stepOf(scale, nameIn(scale, parameter) ?? file);
  const [, size = 1] = scale.units[step] ?? [];
  const steps = scale.units
    .slice(0, step + 1)
    .reverse()
    .map(([name, smaller]) => ({
      amount: smaller === size ? amount : Number(((amount * size) / smaller).toPrecision(14)),
      unit: name.toLowerCase() === file.toLowerCase() ? file : name,
    }));
  const chosen = known.includes(scale)
    ? (steps.find((one) => Number.isInteger(one.amount)) ?? steps.at(-1))
    : steps[0];
  if (!chosen) return { amount, unit: file };
  return known.includes(scale) ? { ...chosen, amount: Math.round(chosen.amount) } : chosen;
}
