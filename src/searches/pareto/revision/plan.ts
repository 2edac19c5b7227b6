import { own } from '../../../base/json';
import { counted, quote } from '../../../base/wording';
import { refuseIf } from '../../../engine/refusal';
import type { RevisionPlan } from '../../../engine/search';
import type { ConstraintCheck } from '../../../evaluators/evaluator';
import { faultsInBelief } from '../../../problem/checking/beliefs';
import { formatPath } from '../../../problem/checking/faults';
import { parseProblem } from '../../../problem/checking/parse';
import { isActive } from '../../../problem/conditions';
import { domainOf } from '../../../problem/parameters/table';
import type { Config, Problem } from '../../../problem/schema';
import { hasNumbers, isValid } from '../../../run/candidate';
import { snapshot } from '../../../run/state/draft';
import type { RunState } from '../../../run/state/state';
import { userBeliefs } from '../beliefs/stated';
import type { ParetoEvent, ParetoEventOf } from '../events';
import { carrierTo, isOfKind } from './carry';
import { describeChanges } from './changes';
import { describeEffects } from './effects';
import { revise } from './fold';

type Breaches = ParetoEventOf<'problem-revised'>['breaches'];

/** The run's problem as a file would state it now, with the requirements and the beliefs that steering has set. */
export function presentProblem(state: RunState): Problem {
  const beliefs = userBeliefs(state).filter((belief) => faultsInBelief(belief, state.problem).length === 0);
  return { ...state.problem, beliefs: beliefs.length > 0 ? beliefs : undefined };
}

/** How a problem differs from the run's, in sentences. Empty if it is the same. */
export function changesTo(state: RunState, problem: Problem): string[] {
  const metrics = new Set(state.candidates.filter(hasNumbers).flatMap((one) => Object.keys(one.metrics)));
  return describeChanges(presentProblem(state), problem, metrics);
}

/** Runs the revised problem's constraints over the candidates, which needs a sandbox, and then plans the revision. */
export async function checkAndPlan(
  state: RunState,
  problem: Problem,
  check: ConstraintCheck,
): Promise<RevisionPlan<ParetoEvent> | null> {
  refuseProblem(problem);
  const carry = carrierTo(state, problem);
  const fitting = (problem.constraints.length > 0 ? state.candidates : [])
    .map((candidate) => ({ id: candidate.id, ...carry(candidate) }))
    .filter(({ outside }) => outside === undefined);
  const messages = await check(
    fitting.map(({ config }) => config),
    new AbortController().signal,
  );
  const breaches = fitting.flatMap(({ id }, index) => {
    const message = messages[index];
    return message ? { candidate: id, message } : [];
  });
  return planRevision(state, problem, breaches);
}

/**
 * What going on with the problem would do to the run, or null if it is the run's own. The plan is read off the very
 * fold that applies it, so the two can't differ. Throws a `RunRefused` for a change that can't be carried over.
 */
export function planRevision(
  state: RunState,
  problem: Problem,
  breaches: Breaches,
): RevisionPlan<ParetoEvent> | null {
  const changes = changesTo(state, problem);
  if (changes.length === 0) return null;
  const after = snapshot(state);
  revise(after, { problem, breaches, changes, effects: [] });
  refuseIf(objectionTo(state, after));
  const summary = { changes, effects: describeEffects(state, after) };
  return { ...summary, event: { type: 'problem-revised', problem, breaches, ...summary } };
}

/** A log whose problem has an error could not be read again. */
function refuseProblem(problem: Problem): void {
  refuseIf(problem.original && "A run over parameters can't go on with a prompt problem. Start a new run.");
  const [fault] = parseProblem(JSON.parse(JSON.stringify(problem))).errors;
  refuseIf(fault && `The revised problem has an error: ${formatPath(fault.path)} ${fault.message}`);
}

function objectionTo(before: RunState, { problem, candidates }: RunState): string | undefined {
  const configs = before.candidates
    .filter(isValid)
    .map(({ id, config }) => candidates[id - 1]?.config ?? config);
  if (configs.length === 0) return undefined;
  const names = Object.keys(problem.parameters);
  if (!names.some((name) => Object.hasOwn(before.problem.parameters, name)))
    return "The revised problem has none of the run's parameters, so no result can be carried over. Start a new run.";
  return names.map((name) => objectionToParameter(before.problem, problem, name, configs)).find(Boolean);
}

/** `configs` are those of the valid results, in the terms of the revised problem. */
function objectionToParameter(
  before: Problem,
  after: Problem,
  name: string,
  configs: readonly Config[],
): string | undefined {
  const [old, now] = [own(before.parameters, name), own(after.parameters, name)];
  if (!now) return undefined;
  const values = configs.filter((config) => isActive(now, config)).map((config) => own(config, name));
  const lacking = values.filter((value) => value === undefined).length;
  if (lacking > 0) {
    const gone = Object.keys(before.parameters).filter((other) => !Object.hasOwn(after.parameters, other));
    const renamed = !old && gone[0] !== undefined ? ` If it is ${gone[0]} renamed, keep the old name.` : '';
    return `${counted(lacking, 'result')} ${lacking === 1 ? 'was' : 'were'} measured without ${name}. Give it a "default": the value that it had in effect until now.${renamed}`;
  }
  const [first] = values;
  if (!old || old.type === now.type || first === undefined) return undefined;
  return values.some((value) => value !== undefined && isOfKind(now, value))
    ? undefined
    : `${name} can't become ${domainOf(now).describe(8)}, since the results have values such as ${quote(first)}. Add a parameter of another name, with a default.`;
}
