import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { differingSetting, otherMaker, type PlannedRun } from '../../../analysis/comparison/runs';
import type { Model } from '../../../models/model';
import type { Problem } from '../../../problem/schema';
import type { Settings } from '../../../run/settings/settings';
import type { RunState } from '../../../run/state/state';
import { Run } from '../../../searches/run';
import { openOnMachine } from '../../evaluators';
import { BadInput, onSignal } from '../../exit';
import { commandOptions, type CommandFlags } from '../../flags/command';
import type { ModelFlags } from '../../flags/model';
import { peekAtLog, takeLog, withNewRun } from '../../logs';

type Flags = CommandFlags & ModelFlags & { readonly logs?: string };

function pathOf({ proposer, seed }: Settings, { logs }: Flags): string | undefined {
  return logs === undefined ? undefined : join(logs, `${proposer}-${seed}.jsonl`);
}

/** The run with this proposer and random seed in the folder of logs. Throws BadInput if it was made differently. */
export function storedRun(problem: Problem, settings: Settings, flags: Flags): RunState | null {
  const path = pathOf(settings, flags);
  if (path === undefined || !existsSync(path)) return null;
  const { state } = peekAtLog(path);
  if (!isDeepStrictEqual(state.problem, JSON.parse(JSON.stringify(problem))))
    throw new BadInput(`${path} is a run of another problem. Choose another folder for --logs.`);
  const refusal = (name: string, stored: unknown, wanted: unknown): BadInput =>
    new BadInput(
      `${path} was made with other settings: ${name} is ${shown(stored)} there and ${shown(wanted)} here. Go on with the same settings, or choose another folder for --logs.`,
    );
  const setting = differingSetting(state.settings, settings);
  if (setting) {
    const name = setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    throw refusal(name, state.settings[setting], settings[setting]);
  }
  const wanted = { proposer: settings.proposer, model: flags.model };
  const other = otherMaker(state, wanted);
  if (other) throw refusal(other.kind, other.name, wanted[other.kind]);
  return state;
}

function shown(value: unknown): string {
  return value === undefined || value === null ? 'not set' : JSON.stringify(value);
}

/** Creates or continues one run of a comparison, and gives its state once it has stopped. */
export async function driveRun(
  problem: Problem,
  { settings, state }: PlannedRun,
  flags: Flags,
  model?: Model,
): Promise<RunState> {
  const path = pathOf(settings, flags);
  const drive = async (run: Run): Promise<RunState> => {
    const { close, ...parts } = openOnMachine(problem, commandOptions(flags, path));
    const stopListening = onSignal(() => void run.pause());
    await run.change(settings);
    await run
      .start({ ...parts, model })
      .finally(close)
      .finally(stopListening);
    return run.state;
  };
  if (!state || path === undefined) return withNewRun(problem, settings, path, drive);
  const { events, log } = await takeLog(path);
  return drive(new Run(events, { log })).finally(() => log.close());
}
