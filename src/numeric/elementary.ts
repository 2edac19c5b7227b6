/**
 * `Math.exp` and `Math.log` differ in their last bit between JavaScript engines, and a search magnifies
 * one bit into another run. These use only arithmetic that IEEE 754 defines exactly.
 */

const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const bits = new DataView(new ArrayBuffer(8));

/** 2^k for k from -1022 to 1023, at index k + 1022. */
const POWERS_OF_TWO = Float64Array.from({ length: 2046 }, (_, index) => {
  bits.setUint32(0, (index + 1) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
});

/** e^x, to within a few units in the last place. Results below 1e-307 are 0. */
export function exp(x: number): number {
  if (!(x > -707)) return Number.isNaN(x) ? x : 0;
  if (x > 709.78) return Infinity;
  const k = Math.floor(x * Math.LOG2E + 0.5);
  const r = x - k * LN2_HIGH - k * LN2_LOW;
  const s = r * r;
  const c = r - s * (1 / 6 - s * (1 / 360 - s * (1 / 15120 - s * (1 / 604800 - s / 23950080))));
  return (1 + r + (r * c) / (2 - c)) * 2 * POWERS_OF_TWO[k + 1021]!;
}

/** The natural logarithm, to within a few units in the last place. */
export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN;
  if (x === Infinity) return x;
  if (x < 1e-300) return log(x * POWERS_OF_TWO[1022 + 128]!) - 128 * Math.LN2;
  bits.setFloat64(0, x);
  let k = (bits.getUint32(0) >>> 20) - 1023;
  let mantissa = x / POWERS_OF_TWO[k + 1022]!;
  if (mantissa > Math.SQRT2) {
    mantissa /= 2;
    k += 1;
  }
  const z = (mantissa - 1) / (mantissa + 1);
  let series = 0;
  for (let odd = 23; odd >= 1; odd -= 2) series = series * z * z + 1 / odd;
  return k * LN2_HIGH + (2 * z * series + k * LN2_LOW);
}

/** A positive `base` to any power. */
export function pow(base: number, exponent: number): number {
  return base === 0 ? Number(exponent === 0) : exp(exponent * log(base));
}
