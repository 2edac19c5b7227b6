import type { Analyst, Proposer } from '../proposer';
import { constraintGuideQuestion } from './prompts/constraint-guide';
import { failureInsightsQuestion, MOST_FAILURES_EXPLAINED } from './prompts/failure-insights';
import { initialQuestion } from './prompts/initial';
import { offspringQuestion } from './prompts/offspring';
import { performanceInsightsQuestion } from './prompts/performance-insights';
import { initialRepairQuestion, offspringRepairQuestion } from './prompts/repair';
import type { Ask } from './question';
import { readCandidates } from './replies/candidates';
import { readDiagnoses, readProse } from './replies/insights';

const QUESTIONS = {
  initial: initialQuestion,
  'initial-repair': initialRepairQuestion,
  offspring: offspringQuestion,
  'offspring-repair': offspringRepairQuestion,
};

/** A language model proposes the candidates and writes the insights. */
export function modelProposer(ask: Ask): Proposer {
  return {
    pace: 'calls',
    analyst: modelAnalyst(ask),
    async propose(request) {
      const { state, kind, wanted } = request;
      const reply = await ask(QUESTIONS[kind](request, Math.min(wanted, state.settings.batchSize)), request);
      if (!reply) return { proposals: [], unreadable: 'No reply came.' };
      const { candidates, unreadable } = readCandidates(reply, state.problem.parameters);
      const author = kind.startsWith('initial') ? 'model-initial' : 'model-offspring';
      return {
        proposals: candidates.map((candidate) => ({
          ...candidate,
          reason: inWords(candidate.reason),
          author,
        })),
        unreadable,
      };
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

/** A small model may answer with the "…" of the format, which says nothing. */
function inWords(text: string | null): string | null {
  return text !== null && /[\p{L}\d]/u.test(text) ? text : null;
}
