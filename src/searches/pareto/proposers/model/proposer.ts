import { LoggedCalls } from '../../../../engine/calls';
import type { Context } from '../../../../engine/context';
import { isAsync } from '../../../../engine/pacing';
import type { Question } from '../../../../engine/question';
import type { Reply } from '../../../../models/call';
import type { Proposal } from '../../../../run/candidate';
import { asksForInsights } from '../../calls';
import type { Analyst, Proposer, Situation } from '../proposer';
import { candidatesQuestion } from './prompts/candidates';
import { constraintGuideQuestion } from './prompts/constraint-guide';
import { failureInsightsQuestion, MOST_FAILURES_EXPLAINED } from './prompts/failure-insights';
import { performanceInsightsQuestion } from './prompts/performance-insights';
import { readCandidates } from './replies/candidates';
import { readDiagnoses, readProse } from './replies/insights';

/** Gives null if a call for insights fails. A call for candidates that fails stops the run. */
type Ask = (question: Question, situation: Situation) => Promise<Reply | null>;

/** A language model proposes the candidates and writes the insights. */
export function modelProposer(context: Context): Proposer {
  const ask = askingThroughLog(context);
  return {
    pace: 'calls',
    analyst: modelAnalyst(ask),
    async propose(request) {
      const { state, kind, wanted } = request;
      const count = Math.min(wanted, state.settings.batchSize);
      const reply = await ask(candidatesQuestion(request, count), request);
      if (!reply) return { proposals: [], unreadable: 'No reply came.' };
      const { candidates, unreadable } = readCandidates(reply, state.problem.parameters);
      const author = kind.startsWith('initial') ? 'model-initial' : 'model-offspring';
      const proposals = candidates.map((each): Proposal => ({
        ...each,
        reason: inWords(each.reason),
        author,
      }));
      return { proposals, unreadable };
    },
  };
}

function modelAnalyst(ask: Ask): Analyst {
  return {
    source: 'model',
    async explainFailures(failures, situation) {
      const shown = failures.slice(0, MOST_FAILURES_EXPLAINED);
      const reply = await ask(failureInsightsQuestion(shown, situation), situation);
      const ids = shown.map(({ id }) => id);
      return reply ? readDiagnoses(reply, ids).map(inWords) : [];
    },
    async writeGuide(examples, situation) {
      const reply = await ask(constraintGuideQuestion(examples, situation), situation);
      return reply && inWords(readProse(reply));
    },
    async analysePerformance(situation) {
      const reply = await ask(performanceInsightsQuestion(situation), situation);
      return reply && inWords(readProse(reply));
    },
  };
}

function askingThroughLog(context: Context): Ask {
  const { model } = context;
  if (!model) throw new Error('The proposer has no model.');
  const calls = new LoggedCalls(context);
  return async (question, situation) => {
    const { generation, round, state } = situation;
    const { reply } = await calls.ask({
      key: keyFor(question.kind, situation),
      generation,
      round,
      question,
      model,
      price: state.settings.price,
      keeps: 'text',
      goesOnAfter: () => asksForInsights(question.kind),
    });
    return reply;
  };
}

/**
 * Names a call's place in the search. The key of a diagnosis also changes when a candidate is tried again or a
 * result comes late, since a logged reply would then be about other failures.
 */
function keyFor(kind: string, { generation, round, state }: Situation): string {
  const revision = kind === 'failure-insights' && state.requeueings > 0 ? `/${state.requeueings}` : '';
  const arrivals = kind === 'failure-insights' && isAsync(state) ? `+${state.failed.length}` : '';
  return `${generation}.${round}/${kind}/${state.candidates.length}${revision}${arrivals}`;
}

/** A small model may answer with the "…" of the format, which says nothing. */
function inWords(text: string | null): string | null {
  return text !== null && /[\p{L}\d]/u.test(text) ? text : null;
}
