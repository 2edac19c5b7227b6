import { isJson, nestsDeeperThan, type Json } from './json';
import { LIMITS } from './limits';

/** The value of strict JSON text, or undefined if it is none, nests too deeply or overflows a number. */
export function parseJson(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return !nestsDeeperThan(value, LIMITS.nesting) && isJson(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
