/** A random id of sixteen hex digits. `crypto.randomUUID` is not used, since a page on plain HTTP lacks it. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}
