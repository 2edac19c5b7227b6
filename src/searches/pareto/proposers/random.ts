import type { Proposer } from './proposer';
import { drawUnseen } from './unseen';

/** The baseline that the others must beat: uniform draws that learn nothing. */
export const randomProposer: Proposer = {
  pace: 'own',
  analyst: null,
  async propose(request) {
    const configs = await drawUnseen(request, request.wanted);
    return { proposals: configs.map((config) => ({ config, author: 'random', parents: [], reason: null })) };
  },
};
