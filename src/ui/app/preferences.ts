import { ignoringErrors } from '../../base/errors';
import { isRecord } from '../../base/json';
import { parseJson } from '../../base/parse-json';

/** Small settings of this device. A browser may refuse to store them, and the page works without. */
export function readPreference(name: string): Readonly<Record<string, unknown>> {
  const value = parseJson(ignoringErrors(() => localStorage.getItem(`paretoscope.${name}`)) ?? '');
  return isRecord(value) ? value : {};
}

/** Stores a preference, or removes it if the value is null. Returns whether the browser allowed that. */
export function writePreference(name: string, value: object | null): boolean {
  try {
    if (value) localStorage.setItem(`paretoscope.${name}`, JSON.stringify(value));
    else localStorage.removeItem(`paretoscope.${name}`);
    return true;
  } catch {
    return false;
  }
}
