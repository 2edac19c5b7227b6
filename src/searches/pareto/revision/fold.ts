import { canonicalKey, mapValues, own } from '../../../base/json';
import { versionsIn } from '../../../problem/code/files';
import { faultsIn, withDefaults } from '../../../problem/config';
import { faultInNarrowing } from '../../../problem/narrowing';
import { domainOf } from '../../../problem/parameters/table';
import type { Config, Problem } from '../../../problem/schema';
import { seedsOf } from '../../../problem/space';
import { hasNumbers, validOutcomes } from '../../../run/candidate';
import type { StopReason } from '../../../run/limits/stop';
import type { ConfirmationPlan } from '../../../run/noise/confirmation';
import { awaitingResults, validById } from '../../../run/state/candidates';
import { snapshot, type Draft } from '../../../run/state/draft';
import { noteRepeatability } from '../../../run/state/fold-candidates';
import { updateGeneration, updateRound } from '../../../run/state/fold-generations';
import { lastRound } from '../../../run/state/generations';
import type { RunState } from '../../../run/state/state';
import type { ParetoEventOf } from '../events';
import { changeGuidance } from '../state/fold-guidance';
import { closeQuestion } from '../state/fold-questions';
import { reopen } from '../state/fold-stop';
import { guidanceOf, paretoDraftOf } from '../state/state';
import { carrierTo, heldValuesFor } from './carry';
import { differOnlyInWording, isSame, keptObjectives } from './changes';
import { carryCandidates } from './fold-candidates';

type Revised = Pick<ParetoEventOf<'problem-revised'>, 'problem' | 'breaches' | 'changes' | 'effects'>;

/** These stops follow from the problem, so they may not hold for the revised one. */
const REOPENED: readonly StopReason[] = [
  'exhausted',
  'stalled',
  'target',
  'patience',
  'reply',
  'approval',
  'evaluator',
];

/** Replaces the problem, and carries over all that the run knows. */
export function revise(draft: Draft, { problem, breaches, changes, effects }: Revised): void {
  const before = { ...snapshot(draft), seq: draft.seq - 1 };
  const pareto = paretoDraftOf(draft);
  const isReworded = differOnlyInWording(before.problem, problem);
  const generation = isReworded ? null : (draft.generations.at(-1)?.index ?? null);
  draft.revisions.push({ changes, effects, generation, before });
  draft.problem = problem;
  pareto.beliefs = { ...pareto.beliefs, user: null };
  if (isReworded) return;

  pareto.heldValues = heldValuesFor(before, problem);
  carryCandidates(draft, before, carrierTo(before, problem), breaches);
  endGeneration(draft, before);
  carryEvidence(draft, before);
  carrySteering(draft, before);
  const { reason } = draft.stop ?? {};
  if (reason && (REOPENED.includes(reason) || (reason === 'waiting' && awaitingResults(draft).length === 0)))
    reopen(draft, 'The problem was revised.');
}

/** A config that has not been admitted yet, in the terms of the revised problem. Null if it does not fit that. */
function proposable({ parameters }: Problem, config: Config): Config | null {
  const carried = withDefaults(
    parameters,
    mapValues(parameters, (_, name) => own(config, name)),
  );
  return faultsIn(parameters, carried).length === 0 ? carried : null;
}

/** Each generation belongs to one problem, which lets the earlier ones be shown as they were. */
function endGeneration(draft: Draft, before: RunState): void {
  const round = lastRound(draft);
  if (!round) return;
  // Proposals for which the budget had no room were made for the old problem. Only the user's own wait on.
  const taken = round.admitted + round.repeats.length;
  const left = round.kind === 'user' || round.kind === 'seeds' ? round.proposals.slice(taken) : [];
  updateRound(draft, ({ proposals }) => ({ proposals: proposals.slice(0, taken) }));
  const waiting = left.map(({ config, parents }) => ({ config, parents }));
  changeGuidance(draft, { added: [...waiting, ...guidanceOf(draft).added] });
  updateGeneration(draft, ({ index, finished }) => ({ finished: finished || index > 0 }));
  // The history is cached by generation, and the run before the revision keeps its own.
  draft.generations = draft.generations.map((one) => ({ ...one }));

  const pareto = paretoDraftOf(draft);
  closeQuestion(draft);
  pareto.idleGenerations = 0;
  pareto.candidatesAtRequirements = draft.candidates.length;
  const hasSameRules = isSame(before.problem.constraints, draft.problem.constraints);
  if (!hasSameRules) pareto.guide = null;
}

/** A verdict holds while both of its candidates apply and the objectives are the same. */
function carryEvidence(draft: Draft, before: RunState): void {
  const pareto = paretoDraftOf(draft);
  const kept = keptObjectives(before.problem, draft.problem).length;
  const hasSameGoals = [before, draft].every(({ problem }) => problem.objectives.length === kept);
  const holds = (plan: Omit<ConfirmationPlan, 'pairs'> | null): boolean =>
    hasSameGoals && plan !== null && [plan.candidate, plan.comparedWith].every((id) => validById(draft, id));
  draft.confirmations = draft.confirmations.filter(holds);
  draft.setupChanges = draft.setupChanges.map((change) => ({
    ...change,
    confirmations: change.confirmations.filter(holds),
  }));
  if (!holds(draft.confirming)) draft.confirming = null;
  if (!holds(draft.lastPairs)) draft.lastPairs = null;
  if (draft.confirmations.length < before.confirmations.length)
    pareto.confirmedAt = { ...pareto.confirmedAt, candidates: 0 };
  pareto.estimatedAt = null;
  if (hasSameGoals) return;

  pareto.performance = null;
  if (draft.repeatability !== 'exact') return;
  // A new objective may be noisy where the others are exact. The repeats that the run has may show it for free.
  draft.repeatability = 'unknown';
  for (const { measurements, importedResults } of draft.candidates.filter(hasNumbers))
    if (importedResults === 0) noteRepeatability(draft, validOutcomes(measurements));
  pareto.checkedNoise = false;
}

/** A seed with the text of each file, as the problem had it. */
function withCodeOf({ parameters }: Problem, seed: Config): Config {
  return {
    ...seed,
    ...Object.fromEntries(versionsIn(parameters, seed).map(({ name, text }) => [name, text])),
  };
}

/** Steering stays as far as it still means the same. A seed that is new to the problem waits like an added config. */
function carrySteering(draft: Draft, before: RunState): void {
  const { problem, settings } = draft;
  const { narrowings, aim, added } = guidanceOf(draft);
  const goals = keptObjectives(before.problem, problem);
  const forGoals = (limits: Readonly<Record<string, number>> | null): Record<string, number> | null => {
    const left = mapValues(limits ?? {}, (limit, name) => (goals.includes(name) ? limit : undefined));
    return Object.keys(left).length > 0 ? left : null;
  };
  const hasSameValues = (name: string): boolean =>
    new Set(
      [before.problem, problem].map(({ parameters }) => {
        const parameter = own(parameters, name);
        return parameter && domainOf(parameter).describe(Infinity);
      }),
    ).size === 1;
  const keyOf = (config: Config): string => canonicalKey(proposable(problem, config) ?? {});
  const oldSeeds = new Set(seedsOf(before.problem).map((seed) => keyOf(withCodeOf(before.problem, seed))));
  const seedsAreToCome = (lastRound(draft)?.kind ?? 'import') === 'import';
  const newSeeds = seedsAreToCome ? [] : seedsOf(problem).filter((seed) => !oldSeeds.has(keyOf(seed)));

  changeGuidance(draft, {
    narrowings: mapValues(narrowings, (narrowing, name) =>
      hasSameValues(name) && !faultInNarrowing(problem.parameters, name, narrowing) ? narrowing : undefined,
    ),
    aim: forGoals(aim),
    added: [...added, ...newSeeds.map((config) => ({ config, parents: [] }))].flatMap((one) => {
      const config = proposable(problem, one.config);
      return config ? { ...one, config } : [];
    }),
  });
  draft.settings = { ...settings, targets: forGoals(settings.targets) };
}
