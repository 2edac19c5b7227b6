import { LoggedCalls } from '../../../../engine/calls';
import type { RunState } from '../../../../run/state/state';
import type { ParetoContext } from '../../context';
import type { ProposalRequest, Proposals, Proposer } from '../proposer';
import { plansFor, type Plan } from './plan';
import { codeQuestion } from './prompt';
import { proposalFrom } from './proposal';
import { readCodeReply, type CodeReply } from './reply';

/** A round makes no more calls at once than this, however many workers are free. */
const MOST_CALLS = 16;

export interface AnsweredPlan {
  readonly plan: Plan;
  readonly reply: CodeReply;
}

/** Evolves code. Each call shows a model one parent, and its edits make one candidate. */
export function codeProposer(context: ParetoContext): Proposer {
  const ask = askingModel(context);
  return {
    pace: 'own',
    analyst: null,
    propose: async (request) => proposalsIn(request.state, await ask(request)),
  };
}

/** A round is one call, so that each sees the result of the last, unless the settings or free workers ask for more. */
function askingModel(context: ParetoContext): (request: ProposalRequest) => Promise<AnsweredPlan[]> {
  const { model } = context;
  if (!model) throw new Error('The proposer has no model.');
  const calls = new LoggedCalls(context);
  return async (request) => {
    const { state, generation, round, wanted, room = 1 } = request;
    const { batchSize, minBatch, price } = state.settings;
    const count = Math.min(wanted, MOST_CALLS, batchSize ?? Math.max(minBatch, room));
    const asked = plansFor(request, count).map(async (plan, index) => {
      // The key names what is edited, so that a logged reply is never applied to other code.
      const key = `${generation}.${round}.${index}/edit/${plan.parent?.id ?? 0}/${plan.failed?.id ?? 0}`;
      const { reply } = await calls.ask({
        key,
        generation,
        round,
        question: codeQuestion(request, plan),
        model,
        price,
        keeps: 'text',
        goesOnAfter: () => false,
        faultIn: (each) => readCodeReply(each).unreadable,
      });
      return { plan, reply: readCodeReply(reply ?? { text: '', cutOff: false }) };
    });
    // If one call stops the run, the others still end first, so that their paid replies are logged.
    await Promise.allSettled(asked);
    return Promise.all(asked);
  };
}

function proposalsIn(state: RunState, answers: readonly AnsweredPlan[]): Proposals {
  const usable = answers.filter(({ reply }) => reply.unreadable === null);
  const notes = usable.findLast(({ reply }) => reply.notes)?.reply.notes;
  return {
    proposals: usable.map(({ plan, reply }) => proposalFrom(state, plan, reply)),
    unreadable: usable.length > 0 ? undefined : (answers[0]?.reply.unreadable ?? undefined),
    ...(notes &&
      state.settings.performanceInsights && {
        insights: { failures: [], guide: null, performance: { text: notes, source: 'model' } },
      }),
  };
}
