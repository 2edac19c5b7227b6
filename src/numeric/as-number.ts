/** Reads a number, or a text that holds one finite number and nothing else. */
export function asNumber(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  if (typeof value !== 'string' || !/^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(value.trim()))
    return undefined;
  return Number.isFinite(Number(value)) ? Number(value) : undefined;
}
