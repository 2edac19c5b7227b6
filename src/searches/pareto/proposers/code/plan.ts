import { randomFrom, type Random } from '../../../../numeric/random';
import { faultInVersion } from '../../../../problem/code/blocks';
import { versionsIn } from '../../../../problem/code/files';
import { programKey } from '../../../../problem/code/keys';
import { firstConfig } from '../../../../problem/space';
import type { Config } from '../../../../problem/schema';
import {
  authorGroupOf,
  isFailed,
  isValid,
  type Candidate,
  type FailedCandidate,
  type ValidCandidate,
} from '../../../../run/candidate';
import { candidateById, latestFailures } from '../../../../run/state/candidates';
import type { RunState } from '../../../../run/state/state';
import { roundsWithCalls } from '../../calls';
import { leadersAmong } from '../model/prompts/evidence';
import type { Situation } from '../proposer';

/** An idea that still fails after so many repairs is given up. */
const MOST_REPAIRS = 2;
const LEADERS = 8;
const RUNNERS_UP = 3;
const RECENT = 60;
/** The shares of calls that cross two members of the front, and that go on from a candidate off it. */
const CROSSING_SHARE = 0.2;
const RUNNER_UP_SHARE = 0.2;

/** What one call asks of a model. */
export interface Plan {
  /** The valid candidate to improve. It is null while there is none, and the seed's code stands in for it. */
  readonly parent: ValidCandidate | null;
  /** Another member of the front, whose strengths are to be brought into the parent. */
  readonly mate?: ValidCandidate;
  /** An attempt on the parent that failed, and that is to be mended. */
  readonly failed?: FailedCandidate;
}

/** The config that the model is shown, and that its edits are made on. */
export function shownConfig({ problem }: RunState, { parent, failed }: Plan): Config {
  return failed?.config ?? parent?.config ?? firstConfig(problem);
}

/** The plans for a round's calls. Fresh failures are mended first, and the other calls get parents of their own. */
export function plansFor({ state, generation, round }: Situation, count: number): Plan[] {
  const random = randomFrom(state.settings.seed, generation, round, 'parents');
  const plans = toMend(state)
    .slice(0, count)
    .map((failed): Plan => ({ parent: parentOf(state, failed), failed }));
  while (plans.length < count) plans.push(freshPlan(state, plans, random));
  return plans;
}

/** Names a call's place in the search and its plan, so that a logged reply is never applied to other code. */
export function keyFor(
  { generation, round }: Situation,
  { parent, mate, failed }: Plan,
  index: number,
): string {
  return `${generation}.${round}.${index}/edit/${[parent, mate, failed].map((one) => one?.id ?? 0).join('/')}`;
}

/** The plan that a call's key names. */
export function planNamed(state: RunState, key: string): Plan {
  const [parent, mate, failed] = key
    .split('/')
    .slice(2)
    .map((id) => candidateById(state, Number(id)));
  return {
    parent: parent && isValid(parent) ? parent : null,
    mate: mate && isValid(mate) ? mate : undefined,
    failed: failed && isFailed(failed) ? failed : undefined,
  };
}

export function parentOf(state: RunState, { parents: [id = 0] }: Candidate): ValidCandidate | null {
  const parent = candidateById(state, id);
  return parent && isValid(parent) ? parent : null;
}

/** The model's latest failures that no call has tried to mend. While nothing is valid, a failed seed is one too. */
export function toMend(state: RunState): FailedCandidate[] {
  const recent = state.candidates.slice(-RECENT);
  const rounds = roundsWithCalls(state, RECENT);
  const tried = new Set(rounds.flatMap(({ proposals }) => proposals.map(({ mends }) => mends)));
  const repairsBefore = ({ mends }: Candidate): number => {
    const earlier = candidateById(state, mends ?? 0);
    return earlier ? 1 + repairsBefore(earlier) : 0;
  };
  // After a revision, the protected lines of a failed version may no longer be those of the file.
  const fitsProblem = ({ config }: Candidate): boolean =>
    versionsIn(state.problem.parameters, config).every(({ source, text }) => !faultInVersion(source, text));
  const allowed = Math.min(MOST_REPAIRS, state.settings.repairRounds);
  return latestFailures(state, LEADERS).filter(
    (one) =>
      recent.includes(one) &&
      (authorGroupOf(one.author) === 'model' || (one.author === 'seed' && !recent.some(isValid))) &&
      !tried.has(one.id) &&
      repairsBefore(one) < allowed &&
      fitsProblem(one),
  );
}

function freshPlan(state: RunState, planned: readonly Plan[], random: Random): Plan {
  const leaders = leadersAmong(state, LEADERS);
  const others = runnersUp(state, leaders);
  const draw = random();
  const pool = draw > 1 - RUNNER_UP_SHARE && others.length > 0 ? others : leaders;
  // A parent's weight falls with each child that it has, so that the calls spread along the front.
  const uses = [
    ...state.candidates.filter(({ author }) => author !== 'builtin').map(({ parents }) => parents[0]),
    ...planned.map(({ parent }) => parent?.id),
  ];
  const weights = pool
    .map(({ id }) => 1 + uses.filter((used) => used === id).length)
    .map((times) => 1 / (times * times));
  let rest = random() * weights.reduce((sum, weight) => sum + weight, 0);
  const parent = pool.find((_, index) => (rest -= weights[index] ?? 0) <= 0) ?? pool[0] ?? null;
  if (!parent || draw >= CROSSING_SHARE) return { parent };
  const codeOf = ({ config }: Candidate): string => programKey(config, state.problem.parameters);
  const mates = leaders.filter((one) => codeOf(one) !== codeOf(parent));
  const unrelated = mates.filter((one) => !inOneLine(state, one, parent));
  const choice = unrelated.length > 0 ? unrelated : mates;
  return { parent, mate: choice[Math.floor(random() * choice.length)] };
}

/** The best recent candidates off the front that are neither an ancestor of a leader nor of each other. */
function runnersUp(state: RunState, leaders: readonly ValidCandidate[]): ValidCandidate[] {
  const recent = state.candidates.slice(-RECENT).filter(isValid);
  const beatenBy = ({ point }: ValidCandidate): number =>
    recent.filter((other) => other.point.every((value, axis) => value <= (point[axis] ?? 0))).length;
  const ancestors = new Set(leaders.flatMap((leader) => [...lineOf(state, leader)]));
  const ranked = recent
    .filter(({ id, author, unmet }) => !ancestors.has(id) && author !== 'builtin' && unmet.length === 0)
    .map((candidate) => ({ candidate, rank: beatenBy(candidate) }))
    .sort((a, b) => a.rank - b.rank);
  const chosen: ValidCandidate[] = [];
  for (const { candidate } of ranked) {
    if (chosen.length === RUNNERS_UP) break;
    if (!chosen.some((other) => inOneLine(state, candidate, other))) chosen.push(candidate);
  }
  return chosen;
}

/** The ids of a candidate, of its first parent, of that one's, and so on. */
function lineOf(state: RunState, candidate: Candidate): Set<number> {
  const line = new Set<number>();
  for (let one: Candidate | undefined = candidate; one && !line.has(one.id);) {
    line.add(one.id);
    one = candidateById(state, one.parents[0] ?? 0);
  }
  return line;
}

function inOneLine(state: RunState, one: Candidate, other: Candidate): boolean {
  return lineOf(state, one).has(other.id) || lineOf(state, other).has(one.id);
}
