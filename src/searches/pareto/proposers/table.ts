import { hasCode } from '../../../problem/code/files';
import type { ProposerName } from '../../../run/settings/proposers';
import { isHybrid } from '../../../run/settings/settings';
import type { ParetoContext } from '../context';
import type { AskModel } from './model/proposer';
import type { Proposer } from './proposer';
import { randomProposer } from './random';

/** How each proposer is made for a run. The surrogate and the statistics are large, so they are loaded only when needed. */
export const PROPOSERS: Readonly<
  Record<ProposerName, (context: ParetoContext) => Proposer | Promise<Proposer>>
> = {
  random: () => randomProposer,
  builtin: async () => (await import('./builtin/proposer')).builtinProposer,
  model: async (context) => (await import('./model/proposer')).modelProposer(await asking(context)),
  hybrid: async (context) => (await import('./hybrid/proposer')).hybridProposer(await asking(context)),
};

/** The run's proposer. A model changes code by edits, which takes a proposer of its own. */
export async function proposerFor(context: ParetoContext): Promise<Proposer> {
  return hasCode(context.state.problem.parameters)
    ? (await import('./code/proposer')).codeProposer(context)
    : PROPOSERS[proposerNameFor(context.state)](context);
}

async function asking(context: ParetoContext): Promise<AskModel> {
  return context.state.settings.chat
    ? (await import('./chat/ask')).askingChat(context)
    : (await import('./model/proposer')).askingModel(context);
}

/** The proposer that the settings name, except that the model stands in for a hybrid that the problem rules out. */
export function proposerNameFor(run: Parameters<typeof isHybrid>[0]): ProposerName {
  return run.settings.proposer === 'hybrid' && !isHybrid(run) ? 'model' : run.settings.proposer;
}
