import { canonicalKey } from '../../base/json';
import type { Estimate, Range } from '../../engine/estimate';
import { sum } from '../../numeric/paired';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { freeFormParameters } from '../../problem/space';
import { evaluationsSpentOn, wasMeasured } from '../../run/candidate';
import { settingsBehind } from '../../run/settings/former';
import type { ProposerName } from '../../run/settings/proposers';
import type { Settings } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import { estimateRun } from '../../searches/run';
import { compareProposers, traceOf, type Comparison, type ProposerTraces } from './curves';

/** Why two proposers can't be compared on this problem, or null if they can. */
export function objectionToComparing(problem: Problem): string | null {
  if (freeFormParameters(problem.parameters).length > 0)
    return 'Only a model can propose text or structure, so there is nothing to compare it with.';
  return factsOf(problem.evaluator).byHand
    ? 'A problem that is measured by hand would need hundreds of your measurements.'
    : null;
}

export interface ComparisonPlan {
  readonly problem: Problem;
  /** The settings of the first run. The others differ from it in their proposer and random seed. */
  readonly base: Settings & { readonly budget: number };
  readonly against: ProposerName;
  /** How many runs each proposer makes. */
  readonly seeds: number;
}

/** One run of a comparison. Its state is null until it has been created. */
export interface PlannedRun {
  readonly settings: Settings;
  state: RunState | null;
}

/** Nothing but the budget ends a run of a comparison, apart from any ceilings on a model's spending. */
const NO_OTHER_STOPS = {
  generations: null,
  targets: null,
  patience: null,
  maxSeconds: null,
  stopOnFailure: false,
};

/** A run may go on with other values of these settings, which do not change what it proposes. */
const MAY_DIFFER: readonly (keyof Settings)[] = [
  'budget',
  'maxCostUsd',
  'maxTokens',
  'price',
  'retry',
  'retryByKind',
  'callConcurrency',
];

/** The setting for which a stored run can't stand in for the wanted one, if there is any. */
export function differingSetting(stored: Settings, wanted: Settings): keyof Settings | undefined {
  // Only a run that does not go in rounds depends on how many evaluations are in flight.
  const ignored = wanted.async ? MAY_DIFFER : [...MAY_DIFFER, 'concurrency', 'queueConcurrency'];
  return (Object.keys({ ...stored, ...wanted }) as (keyof Settings)[])
    .filter((name) => !ignored.includes(name))
    .find((name) => canonicalKey(stored[name] ?? false) !== canonicalKey(wanted[name] ?? false));
}

/** The proposers and the models that a run's candidates came from, each in the order of first use. */
export function makersOf(state: RunState): { proposers: ProposerName[]; models: string[] } {
  const proposed = state.candidates.filter(({ author }) => !['seed', 'import', 'user'].includes(author));
  return {
    proposers: [...new Set(proposed.map(({ id }) => settingsBehind(state, 'candidates', id).proposer))],
    models: [...new Set(state.calls.filter(({ reply }) => reply).map(({ model }) => model))],
  };
}

/** The proposer or the model that made part of a run, for which the wanted ones must not get the credit. */
export function otherMaker(
  state: RunState,
  wanted: { readonly proposer: ProposerName; readonly model?: string },
): { readonly kind: 'proposer' | 'model'; readonly name: string } | null {
  const { proposers, models } = makersOf(state);
  const proposer = proposers.find((name) => name !== wanted.proposer);
  const model = models.find((name) => name !== (wanted.model ?? models.at(-1)));
  return proposer ? { kind: 'proposer', name: proposer } : model ? { kind: 'model', name: model } : null;
}

/** Two runs are the same if they measured the same configs in the same order, since the proposer chose nothing else. */
function keyOfRun({ candidates }: RunState, budget: number): string {
  let spent = 0;
  const measured = candidates
    .filter(wasMeasured)
    .filter((one) => (spent += evaluationsSpentOn(one)) <= budget);
  return canonicalKey(measured.map(({ config }) => config));
}

/** The runs of two proposers on one problem and budget. The page and the command line keep and drive them. */
export class ComparisonRuns {
  private constructor(
    private readonly plan: ComparisonPlan,
    readonly planned: readonly PlannedRun[],
  ) {}

  /** Plans the runs seed by seed, so that a comparison which is cut short has as many of each proposer. */
  static async open(
    plan: ComparisonPlan,
    findStored: (settings: Settings) => Promise<RunState | null> | RunState | null,
  ): Promise<ComparisonRuns> {
    const { base, against, seeds } = plan;
    const runs = Array.from({ length: seeds }, (_, index) =>
      [base.proposer, against].map(async (proposer) => {
        const settings = { ...base, ...NO_OTHER_STOPS, chat: false, proposer, seed: base.seed + index };
        return { settings, state: await findStored(settings) };
      }),
    );
    return new ComparisonRuns(plan, await Promise.all(runs.flat()));
  }

  /** The settings of the unfinished runs, each with the budget that it has left. */
  remaining(): ComparisonPlan['base'][] {
    return this.planned
      .filter(({ state }) => !this.isFinished(state))
      .map(({ settings, state }) => ({
        ...settings,
        budget: this.plan.base.budget - (state?.evaluations ?? 0),
      }));
  }

  /**
   * Drives the unfinished runs one after another, since an evaluator may time things. It ends early at a run that
   * stops short and gives that run, whose cut curve would count against its proposer.
   */
  async finish(
    drive: (run: PlannedRun) => Promise<RunState | null>,
    onFinished?: (state: RunState) => void,
  ): Promise<PlannedRun | null> {
    for (const run of this.planned) {
      if (!this.isFinished(run.state)) run.state = await drive(run);
      if (!run.state || !this.isFinished(run.state)) return run;
      onFinished?.(run.state);
    }
    return null;
  }

  /** Compares the finished runs. Null until each proposer has one. */
  compare(labelOf: (proposer: ProposerName) => string = String): Comparison | null {
    const { problem, base, against } = this.plan;
    const tracesOf = (proposer: ProposerName): ProposerTraces => {
      const runs = this.planned.flatMap(({ settings, state }) =>
        state && settings.proposer === proposer && this.isFinished(state) ? [state] : [],
      );
      const keys = runs.map((run) => keyOfRun(run, base.budget));
      const distinct = runs.filter((_, index) => keys.indexOf(keys[index] ?? '') === index);
      return {
        name: labelOf(proposer),
        traces: distinct.map((run) => traceOf(run, base.budget)),
        repeats: runs.length - distinct.length,
        models: [...new Set(runs.flatMap((run) => makersOf(run).models))],
      };
    };
    const ours = tracesOf(base.proposer);
    const theirs = tracesOf(against);
    return ours.traces.length > 0 && theirs.traces.length > 0
      ? compareProposers(problem, base.budget, ours, theirs)
      : null;
  }

  /** Whether a run has spent the budget, or has ended for want of anything to measure. */
  private isFinished(state: RunState | null): boolean {
    if (!state) return false;
    const next = state.evaluations + (state.problem.evaluator.repeats ?? 1);
    return (
      next > this.plan.base.budget || state.stop?.reason === 'exhausted' || state.stop?.reason === 'stalled'
    );
  }
}

export function estimateRuns(problem: Problem, runs: readonly Settings[]): Estimate {
  const known = new Map<string, Estimate>();
  const estimates = runs.map((settings) => {
    const key = `${settings.proposer} ${settings.budget}`;
    const estimate = known.get(key) ?? estimateRun(problem, settings);
    known.set(key, estimate);
    return estimate;
  });
  const total = (field: 'evaluations' | 'calls' | 'tokens' | 'costUsd'): Range | null => {
    const ranges = estimates.flatMap((estimate) => estimate[field] ?? []);
    return ranges.length < estimates.length
      ? null
      : { low: sum(ranges.map(({ low }) => low)), high: sum(ranges.map(({ high }) => high)) };
  };
  return {
    evaluations: total('evaluations'),
    calls: total('calls'),
    tokens: total('tokens'),
    costUsd: total('costUsd'),
    ...(estimates.some(({ withThinking }) => withThinking) && { withThinking: true }),
  };
}
