import { useMemo } from 'react';
import { historyOf } from '../../analysis/history';
import { runUnderProblemOf } from '../../analysis/past';
import { momentOf, type Moment } from '../run/moment';

/** The moment under the problem that its generation had, if the problem has been revised since. */
export function useMomentAsItWas(moment: Moment, generation: number | null): Moment {
  const { state, history, preferences } = moment;
  const before = runUnderProblemOf(state, generation);
  const past = useMemo(() => (before === state ? null : historyOf(before)), [before, state]);
  return useMemo(() => {
    if (!past) return moment;
    // The buttons beside the chart act on the run as it stands, so they go by its status and its budget.
    const { status, stop, settings, reservedEvaluations, shortlist } = state;
    const listed = shortlist.filter(({ id }) => id <= before.candidates.length);
    const then = { ...before, status, stop, settings, reservedEvaluations, shortlist: listed };
    return { ...momentOf(then, past, generation, preferences), wholeHistory: history };
  }, [moment, state, before, past, history, generation, preferences]);
}
