import { LoggedCalls } from '../../../../engine/calls';
import { isAsync } from '../../../../engine/pacing';
import type { Reply } from '../../../../models/call';
import { modelBeliefsEvent, readBeliefs } from '../../beliefs/model';
import type { ParetoContext } from '../../context';
import { computedAnalyst } from '../builtin/insights/analyst';
import type { ProposalRequest, Proposals, Proposer } from '../proposer';
import { agendaFor, type Agenda } from './agenda';
import { batchFor } from './batch';
import { proposalQuestion } from './prompts/proposal';
import { readCandidates } from './replies/candidates';
import { inWords, itemsUnder, readInsights } from './replies/insights';
import { addingUp } from './replies/sums';

/** Makes one call, in which a model writes the insights that are due and proposes `count` candidates. */
export type AskModel = (request: ProposalRequest, count: number) => Promise<Proposals>;

/** A language model proposes every candidate. */
export function modelProposer(ask: AskModel): Proposer {
  return {
    pace: 'calls',
    analyst: computedAnalyst,
    propose: (request) => ask(request, batchFor(request.state, request.wanted)),
  };
}

/** Asks the run's model through the log. A call that fails stops the run, and is made again when it resumes. */
export function askingModel(context: ParetoContext): AskModel {
  const { model } = context;
  if (!model) throw new Error('The proposer has no model.');
  const calls = new LoggedCalls(context);
  return async (request, count) => {
    const { state, generation, round } = request;
    const agenda = agendaFor(request, count);
    const { reply } = await calls.ask({
      key: keyFor(request, agenda),
      generation,
      round,
      question: proposalQuestion(request, agenda),
      model,
      price: state.settings.price,
      keeps: 'text',
      goesOnAfter: () => false,
      faultIn: (each) => readCandidates(each, state.problem.parameters).unreadable ?? null,
    });
    if (!reply) return { proposals: [], unreadable: 'No reply came.' };
    return proposalsIn(context, request, agenda, reply);
  };
}

/** Reads a reply's candidates and insights, and records its beliefs. */
export async function proposalsIn(
  context: ParetoContext,
  { state, kind }: ProposalRequest,
  agenda: Agenda,
  reply: Reply,
): Promise<Proposals> {
  const beliefs = agenda.beliefs ? readBeliefs(itemsUnder('beliefs', reply.text), state.problem) : null;
  const stated = modelBeliefsEvent(state, beliefs);
  if (stated) await context.record(stated);
  const { candidates, unreadable } = readCandidates(reply, state.problem.parameters);
  const author = kind.startsWith('initial') ? 'model-initial' : 'model-offspring';
  const proposals = candidates.map((each) =>
    addingUp({ ...each, reason: inWords(each.reason), author }, state.problem),
  );
  return { proposals, unreadable, insights: readInsights(reply, agenda) };
}

/**
 * Names a call's place in the search. If the call diagnoses failures, its key also changes when a candidate is tried
 * again or a result comes late, since a logged reply would then be about other failures.
 */
export function keyFor({ generation, round, kind, state }: ProposalRequest, { failures }: Agenda): string {
  const revision = failures.length > 0 && state.requeueings > 0 ? `/${state.requeueings}` : '';
  const arrivals = failures.length > 0 && isAsync(state) ? `+${state.failed.length}` : '';
  return `${generation}.${round}/${kind}/${state.candidates.length}${revision}${arrivals}`;
}
