import type { Model } from '../models/model';
import { modelProposer } from '../proposers/model/proposer';
import type { Proposer } from '../proposers/proposer';
import { randomProposer } from '../proposers/random';
import { LoggedCalls, type TextListener } from './calls';
import type { Context } from './context';

/** The proposer that the run's settings name. */
export async function proposerFor(
  context: Pick<Context, 'state' | 'record' | 'signal'>,
  model: Model | undefined,
  onText: TextListener | undefined,
): Promise<Proposer> {
  switch (context.state.settings.proposer) {
    case 'random':
      return randomProposer;
    case 'builtin':
      return (await import('../proposers/builtin/proposer')).builtinProposer;
    case 'model':
      if (!model) throw new Error('The model proposer has no model.');
      return modelProposer(new LoggedCalls(context, model, onText).ask);
  }
}
