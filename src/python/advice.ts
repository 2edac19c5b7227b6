import type { Advice } from '../cli/output/advice';

const AGAIN = 'call optimize again with the same log and';

export const FOR_OPTIMIZE: Advice = {
  measureInFull: `${AGAIN} measure_in_full=[ID]`,
  widenRange: `change the problem, and ${AGAIN} revise=True`,
  raiseBudget: `${AGAIN} a higher budget`,
  getVerdict: `${AGAIN} confirm={}`,
  confirm: (candidate, comparedWith, pairs) =>
    `${AGAIN} confirm={"candidate": ${candidate}, "compared_with": ${comparedWith}, "pairs": ${pairs}}`,
};

export const FOR_A_SESSION: Advice = {
  measureInFull: 'call session.measure_in_full([ID])',
  widenRange: 'change the problem, and call session.revise(problem)',
  raiseBudget: 'open a session with the same log and a higher budget',
  getVerdict: 'call session.confirm()',
  confirm: (candidate, comparedWith, pairs) =>
    `call session.confirm(${candidate}, ${comparedWith}, ${pairs})`,
};
