import { Option, type Command } from 'commander';
import { GATES, type GateName } from '../../analysis/gates';
import { describeStaleResults } from '../../analysis/warnings';
import type { Problem } from '../../problem/schema';
import type { Settings } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import { BadInput, EXIT } from '../exit';
import { say } from '../output/terminal';
import { howToGetVerdict } from '../output/verdict';

export interface RequireFlags {
  readonly require?: GateName;
}

export function addRequireFlag(command: Command): void {
  const help =
    'exit with code 3 unless a candidate is valid, the target is met, or a gain over the seed is confirmed';
  command.addOption(new Option('--require <what>', help).choices(Object.keys(GATES)));
}

/** Throws before anything is spent, if the run could never give what is required. */
export function checkRequire({ require: name }: RequireFlags, problem: Problem, settings: Settings): void {
  const objection = name && GATES[name].objection(problem, settings);
  if (objection) throw new BadInput(`--require ${name} can never hold. ${objection}`);
}

/** Sets the exit code, and says why, if the run has not given what is required under its present set-up. */
export function enforceRequire({ require: name }: RequireFlags, state: RunState, stale: string | null): void {
  if (!name) return;
  const outdated = stale ?? describeStaleResults(state);
  const shortfall = outdated ?? GATES[name].shortfall(state);
  if (!shortfall) return;
  const remedy = name === 'better' && !outdated && howToGetVerdict(state);
  say(`--require ${name} is not met. ${shortfall}${remedy ? ` ${remedy}` : ''}`);
  process.exitCode = EXIT.notMet;
}
