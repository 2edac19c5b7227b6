import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { hasSpentBudget } from '../../../analysis/comparison';
import { counted } from '../../../base/wording';
import type { Model } from '../../../models/model';
import type { Problem } from '../../../problem/schema';
import type { Settings } from '../../../run/settings/settings';
import type { RunState } from '../../../run/state/state';
import { Run } from '../../../searches/run';
import { openOnMachine } from '../../evaluators';
import { BadInput, onSignal } from '../../exit';
import { commandOptions, type CommandFlags } from '../../flags/command';
import { peekAtLog, takeLog, withNewRun } from '../../logs';
import { say } from '../../output/terminal';

/** The runs of a comparison. They go one after another, since an evaluator may time things. */
export class Heats {
  constructor(
    private readonly problem: Problem,
    private readonly flags: CommandFlags & { readonly logs?: string },
  ) {}

  /** The runs that are not done, each with the budget that it has left. */
  remainder(runs: readonly Settings[]): Settings[] {
    return runs.flatMap((settings) => {
      const state = this.stored(settings);
      return state && hasSpentBudget(state, settings.budget ?? 0)
        ? []
        : { ...settings, budget: (settings.budget ?? 0) - (state?.evaluations ?? 0) };
    });
  }

  /** Throws if one stops short, since a cut curve would count against its proposer. */
  async run(runs: readonly Settings[], model: Model | undefined): Promise<RunState[]> {
    const states: RunState[] = [];
    for (const settings of runs) {
      const budget = settings.budget ?? 0;
      const stored = this.stored(settings);
      const state =
        stored && hasSpentBudget(stored, budget) ? stored : await this.make(settings, stored !== null, model);
      const name = `${settings.proposer}, seed ${settings.seed}`;
      if (!hasSpentBudget(state, budget))
        throw new Error(
          `${name}: ${state.stop?.message}${this.flags.logs === undefined ? '' : ' The same command goes on from here.'}`,
        );
      say(`${name}: front of ${state.front.length} after ${counted(state.evaluations, 'evaluation')}`);
      states.push(state);
    }
    return states;
  }

  private pathOf({ proposer, seed }: Settings): string | undefined {
    return this.flags.logs === undefined ? undefined : join(this.flags.logs, `${proposer}-${seed}.jsonl`);
  }

  private stored(settings: Settings): RunState | null {
    const path = this.pathOf(settings);
    if (path === undefined || !existsSync(path)) return null;
    const { state } = peekAtLog(path);
    if (!isDeepStrictEqual(state.problem, JSON.parse(JSON.stringify(this.problem))))
      throw new BadInput(`${path} is a run of another problem. Choose another folder for --logs.`);
    return state;
  }

  private async make(settings: Settings, exists: boolean, model: Model | undefined): Promise<RunState> {
    const path = this.pathOf(settings);
    const drive = async (run: Run): Promise<RunState> => {
      const { close, ...parts } = openOnMachine(this.problem, commandOptions(this.flags, path));
      const stopListening = onSignal(() => void run.pause());
      await run.change(settings);
      await run
        .start({ ...parts, model })
        .finally(close)
        .finally(stopListening);
      return run.state;
    };
    if (!exists || path === undefined) return withNewRun(this.problem, settings, path, drive);
    const { events, log } = await takeLog(path);
    return drive(new Run(events, { log })).finally(() => log.close());
  }
}
