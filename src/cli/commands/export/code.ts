import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../../base/encoding';
import { causeOf, isDiskFault } from '../../../base/errors';
import { LIMITS } from '../../../base/limits';
import { makeRoomFor, modeFor } from '../../../evaluators/command/node/overlay';
import { exportedPath, patchOf } from '../../../formats/code/patch';
import { hasCode, versionsIn, withoutCode, type Version } from '../../../problem/code/files';
import type { Candidate } from '../../../run/candidate';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { whySuspect } from '../../../searches/pareto/code/suspicion';
import { BadInput } from '../../exit';
import { readBytes } from '../../files';
import { say } from '../../output/terminal';
import { noteExport } from '../../own-exports';
import { writeWholeFile } from '../../write-file';

/** The one candidate whose code is exported. It says what the code leaves out. */
function chosen(state: RunState, format: string, [id = 0, other]: readonly number[]): Candidate {
  const { parameters } = state.problem;
  const candidate = candidateById(state, id);
  if (!hasCode(parameters)) throw new BadInput(`--format ${format} needs a problem with a code parameter.`);
  if (other !== undefined) throw new BadInput(`--format ${format} takes exactly one candidate.`);
  if (!candidate) throw new BadInput('There is no candidate to export. Name one with --ids.');
  if (candidate.status !== 'valid') say(`warning: candidate ${id} has the status "${candidate.status}".`);
  const doubt = whySuspect(state, candidate);
  if (doubt) say(`warning: candidate ${id} may be too good to be true. ${doubt}`);
  const values = withoutCode(parameters, candidate.config);
  if (Object.keys(values).length > 0)
    say(`Candidate ${id} goes with these values: ${JSON.stringify(values)}`);
  return candidate;
}

export function patchFor(state: RunState, ids: readonly number[]): string {
  const { id, config } = chosen(state, 'patch', ids);
  const patch = patchOf(state.problem.parameters, config);
  if (patch === '') say(`warning: candidate ${id} has the seed's code, so the patch is empty.`);
  return patch;
}

/** Writes a candidate's files into a folder. A file that is there is replaced only if the log has its text. */
export async function writeFiles(
  state: RunState,
  ids: readonly number[],
  folder: string | undefined,
): Promise<void> {
  const versions = versionsIn(state.problem.parameters, chosen(state, 'files', ids).config);
  if (folder === undefined) throw new BadInput('--format files needs --out FOLDER.');
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new BadInput(`${folder} is a file, and --format files needs a folder.`);
  for (const version of versions) refuseToLose(state, version, join(folder, exportedPath(version)));
  try {
    mkdirSync(folder, { recursive: true });
    for (const version of versions) {
      const { target } = await makeRoomFor(realpathSync(folder), exportedPath(version), 'a code parameter');
      writeWholeFile(target, version.text, modeFor(version.text));
      noteExport(version.text);
      say(`Wrote ${join(folder, exportedPath(version))}`);
    }
  } catch (error) {
    const Fault = isDiskFault(error) ? Error : BadInput;
    throw new Fault(`${folder}: ${causeOf(error)}`, { cause: error });
  }
}

function refuseToLose({ candidates }: RunState, { name, source }: Version, path: string): void {
  if (!existsSync(path)) return;
  const text = decodeText(readBytes(path, LIMITS.problemBytes));
  if (text === source || candidates.some(({ config }) => config[name] === text)) return;
  throw new BadInput(
    `${path} is no version of this run, so nothing was written. Choose another folder, or use --format patch.`,
  );
}
