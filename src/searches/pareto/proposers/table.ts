import type { ProposerName } from '../../../run/settings/proposers';
import { isHybrid } from '../../../run/settings/settings';
import type { ParetoContext } from '../context';
import type { Proposer } from './proposer';
import { randomProposer } from './random';

/** How each proposer is made for a run. The surrogate and the statistics are large, so they are loaded only when needed. */
export const PROPOSERS: Readonly<
  Record<ProposerName, (context: ParetoContext) => Proposer | Promise<Proposer>>
> = {
  random: () => randomProposer,
  builtin: async () => (await import('./builtin/proposer')).builtinProposer,
  async model(context) {
    const { askingModel, modelProposer } = await import('./model/proposer');
    return modelProposer(askingModel(context));
  },
  async hybrid(context) {
    const { askingModel } = await import('./model/proposer');
    return (await import('./hybrid/proposer')).hybridProposer(askingModel(context));
  },
};

/** The proposer that the settings name, except that the model stands in for a hybrid that the problem rules out. */
export function proposerNameFor(run: Parameters<typeof isHybrid>[0]): ProposerName {
  return run.settings.proposer === 'hybrid' && !isHybrid(run) ? 'model' : run.settings.proposer;
}
