import { LoggedCalls } from '../../../../engine/calls';
import type { RunState } from '../../../../run/state/state';
import type { ParetoContext } from '../../context';
import { stopForReply } from '../chat/ask';
import { openCall } from '../chat/question';
import type { ProposalRequest, Proposals, Proposer } from '../proposer';
import { CODE_CLOSING, pastedReply } from './pasted';
import { keyFor, planNamed, plansFor, toMend, type Plan } from './plan';
import { codeQuestion } from './prompt';
import { proposalFrom } from './proposal';
import { readCodeReply, type CodeReply } from './reply';
import { tuned } from './tuning';

/** A round makes no more calls at once than this, however many workers are free. */
const MOST_CALLS = 16;

interface Answer {
  readonly plan: Plan;
  readonly reply: CodeReply;
}

type Ask = (request: ProposalRequest, count: number) => Promise<Answer[]>;

/**
 * Evolves code. Each call shows a model one parent, and its edits make one candidate. A round is one call, so that
 * each sees the result of the last, unless the settings or free workers ask for more. Between calls, a hybrid's
 * surrogate tunes the other parameters.
 */
export function codeProposer(context: ParetoContext): Proposer {
  const ask = context.state.settings.chat ? askingChat(context) : askingModel(context);
  return {
    pace: 'own',
    analyst: null,
    async propose(request) {
      const { state, wanted, room = 1 } = request;
      const { batchSize, minBatch } = state.settings;
      const count = Math.min(wanted, MOST_CALLS, batchSize ?? Math.max(minBatch, room));
      const isCallDue = toMend(state).length > 0 || openCall(state) !== undefined;
      const proposals = isCallDue ? [] : await tuned(request, count);
      return proposals.length > 0 ? { proposals } : proposalsIn(state, await ask(request, count));
    },
  };
}

function askingModel(context: ParetoContext): Ask {
  const { model } = context;
  if (!model) throw new Error('The proposer has no model.');
  const calls = new LoggedCalls(context);
  return async (request, count) => {
    const { state, generation, round } = request;
    const asked = plansFor(request, count).map(async (plan, index) => {
      const { reply } = await calls.ask({
        key: keyFor(request, plan, index),
        generation,
        round,
        question: codeQuestion(request, plan),
        model,
        price: state.settings.price,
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

/** A chat gets one question at a time. Its reply edits the parent that it was shown, whatever has happened since. */
function askingChat(context: ParetoContext): Ask {
  return async (request) => {
    const open = openCall(context.state);
    if (open?.reply)
      return [{ plan: planNamed(request.state, open.key), reply: pastedReply(open.reply.text) }];
    const [plan = { parent: null }] = plansFor(request, 1);
    return stopForReply(
      context,
      request,
      keyFor(request, plan, 0),
      codeQuestion(request, plan),
      CODE_CLOSING,
    );
  };
}

function proposalsIn(state: RunState, answers: readonly Answer[]): Proposals {
  const usable = answers.filter(({ reply }) => reply.unreadable === null);
  const text = state.settings.performanceInsights && usable.findLast(({ reply }) => reply.notes)?.reply.notes;
  return {
    proposals: usable.map(({ plan, reply }) => proposalFrom(state, plan, reply)),
    unreadable: usable.length > 0 ? undefined : (answers[0]?.reply.unreadable ?? undefined),
    insights: text ? { failures: [], guide: null, performance: { text, source: 'model' } } : undefined,
  };
}
