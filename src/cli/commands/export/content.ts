import { bestIn } from '../../../analysis/best';
import { describePart, runUpTo } from '../../../analysis/past';
import { applyPreferences } from '../../../analysis/preferences';
import { describeNearest } from '../../../analysis/requirements';
import { runVerdict } from '../../../analysis/verdicts';
import { decodeText } from '../../../base/encoding';
import { LIMITS } from '../../../base/limits';
import { encodedLike } from '../../../base/re-encode';
import { listOf, messageOf, quote } from '../../../base/wording';
import type { KindName } from '../../../config-files/names';
import { axisPairs, frontAsSvg } from '../../../formats/chart/front';
import { writtenBack } from '../../../formats/documents/write-back';
import { candidatesFor, EXPORT_FORMATS, exportCandidates, type ExportScope } from '../../../formats/export';
import { logLine, type LogReading } from '../../../formats/log/read';
import { redactedLog } from '../../../formats/log/redact';
import { sharedLog } from '../../../formats/log/share';
import { asOptunaJournal } from '../../../formats/optuna-export';
import { reportOf } from '../../../formats/report';
import { describeLimits, type Values } from '../../../problem/objectives';
import type { ValidCandidate } from '../../../run/candidate';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { BadInput } from '../../exit';
import { readBytes } from '../../files';
import { say } from '../../output/terminal';
import { patchFor, writeFiles } from './code';

export const FORMATS = [
  ...EXPORT_FORMATS,
  'optuna',
  'html',
  'svg',
  'png',
  'config',
  'patch',
  'files',
  'log',
  'redacted',
] as const;

export interface ContentFlags {
  readonly format: (typeof FORMATS)[number];
  readonly all?: boolean;
  readonly best?: boolean;
  readonly shortlist?: boolean;
  readonly ids?: readonly number[];
  readonly limit?: Values;
  readonly weight?: Values;
  readonly generation?: number;
  readonly axes?: string;
  readonly like?: string;
  readonly kind?: KindName;
  readonly out?: string;
}

/** What the flags ask for, or null for files of code, which it writes itself. Throws BadInput. */
export async function contentOf(
  { state: whole, events }: LogReading,
  flags: ContentFlags,
): Promise<string | Uint8Array | null> {
  const { format, all, best, shortlist, ids, limit: limits = {}, weight: weights = {} } = flags;
  const state = partAskedFor(whole, flags);
  const { objectives } = state.problem;
  const stranger = Object.keys({ ...limits, ...weights }).find(
    (name) => !objectives.some((objective) => objective.name === name),
  );
  if (stranger !== undefined)
    throw new BadInput(
      `${quote(stranger)} is no objective. They are ${listOf(objectives.map(({ name }) => name))}.`,
    );
  if (Object.values(weights).some((weight) => weight < 0)) throw new BadInput('A weight must be 0 or more.');
  const unknown = ids?.find((id) => !candidateById(state, id));
  if (unknown !== undefined) throw new BadInput(`There is no candidate ${unknown}.`);

  const { allowed, pick: balanced } = applyPreferences(state.problem, state.front, { limits, weights });
  const pick = (flags.limit ?? flags.weight) ? balanced : bestIn(state);
  if (!pick && !all)
    say(
      `warning: ${flags.limit ? `no member of the front has ${describeLimits(objectives, limits)}.` : (describeNearest(state) ?? 'no candidate is valid. --all exports the failures.')}`,
    );
  const marked = shortlist ? state.shortlist.map(({ id }) => id) : ids;
  const scope: ExportScope = all
    ? 'all'
    : (marked ?? (best ? { pick: pick?.id ?? null } : flags.limit ? allowed.map(({ id }) => id) : 'front'));
  const single = all ? state.candidates.map(({ id }) => id) : (marked ?? (pick ? [pick.id] : []));
  switch (format) {
    case 'optuna':
      return asOptunaJournal(state, candidatesFor(state, marked || best ? scope : 'all'));
    case 'html':
      return reportOf(state, { limits, weights }, describePart(state, whole));
    case 'svg':
      return chartOf(state, flags.axes, pick);
    case 'png':
      return (await import('./png')).pngOf(chartOf(state, flags.axes, pick));
    case 'config':
      return inOwnShape(state, flags, marked ?? (pick ? [pick.id] : []));
    case 'patch':
      return patchFor(state, single);
    case 'files':
      await writeFiles(state, single, flags.out);
      return null;
    case 'log':
      return sharedLog(events).map(logLine).join('');
    case 'redacted':
      return redactedLog(events).map(logLine).join('');
    default:
      return exportCandidates(state, scope, format);
  }
}

function partAskedFor(whole: RunState, { generation, format }: ContentFlags): RunState {
  if (generation === undefined) return whole;
  if (format === 'log' || format === 'redacted')
    throw new BadInput('A log is always exported whole. To go on from a generation, use "resume --fork".');
  const known = whole.generations.map(({ index }) => index);
  const range = known.length > 0 ? `It has ${known[0]} to ${known.at(-1)}.` : 'It has not begun.';
  if (!known.includes(generation)) throw new BadInput(`The run has no generation ${generation}. ${range}`);
  return runUpTo(whole, generation);
}

function chartOf(state: RunState, wanted: string | undefined, pick: ValidCandidate | null): string {
  const pairs = axisPairs(state).flatMap(([x, y]) => [[x, y] as const, [y, x] as const]);
  const names = pairs.map(([x, y]) => `${x.name},${y.name}`);
  const axes = pairs[wanted === undefined ? 0 : names.indexOf(wanted)];
  if (!axes) throw new BadInput(`--axes must be two objectives, such as ${quote(names[0])}.`);
  return frontAsSvg(state, axes, pick);
}

function inOwnShape(
  state: RunState,
  { like: path, kind }: ContentFlags,
  [id, other]: readonly number[],
): Uint8Array {
  const candidate = candidateById(state, id ?? 0);
  if (path === undefined) throw new BadInput('--format config needs --like, your own config file.');
  if (!candidate) throw new BadInput('There is no candidate to write into the file.');
  if (other !== undefined) throw new BadInput('--format config takes exactly one candidate.');
  const original = readBytes(path, LIMITS.problemBytes);
  const { parameters } = state.problem;
  try {
    const { text, notes } = writtenBack(decodeText(original), candidate.config, {
      name: path,
      kind,
      parameters,
    });
    const verdict = runVerdict(state);
    if (verdict) say(verdict);
    for (const note of notes) say(`warning: ${note}`);
    return encodedLike(original, text);
  } catch (error) {
    throw new BadInput(`${path}: ${messageOf(error)}`);
  }
}
