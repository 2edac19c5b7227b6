import { z } from 'zod';
import { own } from '../../../base/json';
import { codeParameters } from '../../../problem/code/files';
import type { Config } from '../../../problem/schema';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';

/** At an offset in the old text, so many characters give way to a new text. Both count UTF-16 code units. */
const spliceSchema = z.tuple([z.int().min(0), z.int().min(0), z.string()]);
export type Splice = z.infer<typeof spliceSchema>;

/** How the log holds a config's code: as changes to an earlier candidate's, or with null to the problem's files. */
export const packedCodeSchema = z.object({
  base: z.int().nullable(),
  splices: z.record(z.string(), z.array(spliceSchema)),
});

export interface Packed {
  readonly config: Config;
  readonly code?: z.infer<typeof packedCodeSchema>;
}

/** A text in more pieces than this is joined, so that a long line of descent does not make reading slow. */
const MOST_PIECES = 256;

/** A config that was unpacked keeps the pieces of its texts under this key, where no copy or export sees them. */
const PIECES = Symbol('pieces');
type InPieces = Config & { readonly [PIECES]?: Readonly<Record<string, readonly string[]>> };

/** The text that a config's splices for a parameter are made on, in pieces. */
export function basePieces(state: RunState, base: number | null, name: string): readonly string[] {
  const config: InPieces = candidateById(state, base ?? 0)?.config ?? {};
  const pieces = own(config[PIECES] ?? {}, name);
  if (pieces) return pieces;
  const text = own(config, name);
  const seed = codeParameters(state.problem.parameters).find((parameter) => parameter.name === name);
  return [typeof text === 'string' ? text : (seed?.source ?? '')];
}

/**
 * A logged proposal with its code back in its config. The versions of a file share the pieces that they have in
 * common, and a text is put together each time that it is read, so memory too grows only with the edits.
 */
export function unpacked<Logged extends Packed>(state: RunState, logged: Logged): Omit<Logged, 'code'> {
  const { code, ...rest } = logged;
  if (!code) return logged;
  if (code.base !== null && !candidateById(state, code.base))
    throw new Error(`There is no candidate ${code.base} to take the code from.`);
  const pieces = Object.entries(code.splices).map(
    ([name, splices]) => [name, spliced(basePieces(state, code.base, name), splices)] as const,
  );
  const config: Config = { ...rest.config };
  for (const [name, parts] of pieces)
    Object.defineProperty(config, name, { enumerable: true, get: () => parts.join('') });
  Object.defineProperty(config, PIECES, { value: Object.fromEntries(pieces) });
  return { ...rest, config };
}

function spliced(pieces: readonly string[], splices: readonly Splice[]): readonly string[] {
  if (splices.length === 0) return pieces;
  const result: string[] = [];
  let [index, start, position] = [0, 0, 0];
  /** Moves on to an offset in the old text, and keeps or drops what lies before it. */
  const advance = (to: number, keeps: boolean): void => {
    for (let piece = pieces[index]; piece !== undefined && position < to; piece = pieces[index]) {
      const end = Math.min(to, start + piece.length);
      if (keeps) result.push(piece.slice(position - start, end - start));
      position = end;
      if (end === start + piece.length) [index, start] = [index + 1, end];
    }
  };
  for (const [at, removed, inserted] of splices) {
    advance(at, true);
    advance(at + removed, false);
    if (position !== at + removed) throw new Error('A change to the code lies outside its text.');
    if (inserted) result.push(inserted);
  }
  advance(Infinity, true);
  return result.length > MOST_PIECES ? [result.join('')] : result;
}
