import { inMegabytes } from '../../base/limits';

/** Reads a file that the user chose. Throws if it is over the limit for its kind, such as "a table". */
export async function bytesOf(file: File, limit: number, kind: string): Promise<Uint8Array> {
  if (file.size <= limit) return new Uint8Array(await file.arrayBuffer());
  throw new Error(`${file.name} is larger than the limit of ${inMegabytes(limit)} for ${kind}.`);
}
