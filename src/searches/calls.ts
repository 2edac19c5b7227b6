import { own } from '../base/json';
import type { CallKind } from '../engine/search';
import type { Problem } from '../problem/schema';
import { usesModel } from '../run/settings/proposers';
import type { Call } from '../run/state/calls';
import type { RunState } from '../run/state/state';
import { searchFor } from './table';

/** What is known about the kind of a call in a run of this problem. */
export function callKindOf(problem: Problem, { kind }: { readonly kind: string }): CallKind {
  return own(searchFor(problem).calls, kind) ?? { purpose: kind };
}

/** The latest call to the model that proposes, as opposed to the task model. */
export function lastProposingCall({ problem, calls }: RunState): Call | undefined {
  return calls.findLast((call) => !callKindOf(problem, call).toTaskModel);
}

/** The name of the model that proposed last, or nothing if the run's proposer now calls no model. */
export function lastModel(state: RunState): string | undefined {
  return usesModel(state.settings.proposer) ? lastProposingCall(state)?.model : undefined;
}
