import type { Context } from '../../../engine/context';
import type { ProposerName } from '../../../run/settings/proposers';
import { isHybrid } from '../../../run/settings/settings';
import { modelProposer } from './model/proposer';
import type { Proposer } from './proposer';
import { randomProposer } from './random';

/** How each proposer is made for a run. The surrogate is large, so it is loaded only when it is needed. */
export const PROPOSERS: Readonly<Record<ProposerName, (context: Context) => Proposer | Promise<Proposer>>> = {
  random: () => randomProposer,
  builtin: async () => (await import('./builtin/proposer')).builtinProposer,
  model: modelProposer,
  hybrid: async (context) => (await import('./hybrid/proposer')).hybridProposer(modelProposer(context)),
};

/** The proposer that the settings name, except that the model stands in for a hybrid that the problem rules out. */
export function proposerNameFor(run: Parameters<typeof isHybrid>[0]): ProposerName {
  return run.settings.proposer === 'hybrid' && !isHybrid(run) ? 'model' : run.settings.proposer;
}
