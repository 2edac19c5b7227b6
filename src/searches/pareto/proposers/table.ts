import { LoggedCalls } from '../../../engine/calls';
import type { Context } from '../../../engine/context';
import { isAsync } from '../../../engine/pacing';
import type { Model } from '../../../models/model';
import { isHybrid } from '../../../run/settings/settings';
import { asksForInsights } from '../calls';
import { modelProposer } from './model/proposer';
import type { Ask } from './model/question';
import type { Proposer, Situation } from './proposer';
import { randomProposer } from './random';

/** The proposer that the run's settings name. */
export async function proposerFor(context: Context): Promise<Proposer> {
  const { model } = context;
  switch (context.state.settings.proposer) {
    case 'random':
      return randomProposer;
    case 'builtin':
      return (await import('./builtin/proposer')).builtinProposer;
    case 'model':
    case 'hybrid': {
      if (!model) throw new Error('The proposer has no model.');
      const alone = modelProposer(asking(new LoggedCalls(context), model));
      return isHybrid(context.state) ? (await import('./hybrid/proposer')).hybridProposer(alone) : alone;
    }
  }
}

/** An insight that can't be had is skipped. */
function asking(calls: LoggedCalls, model: Model): Ask {
  return async (question, situation) => {
    const { generation, round, state } = situation;
    const { reply } = await calls.ask({
      ...{ generation, round, question, model, price: state.settings.price },
      key: keyFor(question.kind, situation),
      keeps: 'text',
      goesOnAfter: () => asksForInsights(question.kind),
    });
    return reply;
  };
}

/** Trying a candidate again, or a late result, changes which have failed, and an earlier reply's diagnoses would not match them. */
function keyFor(kind: string, { generation, round, state }: Situation): string {
  const revision = kind === 'failure-insights' && state.requeueings > 0 ? `/${state.requeueings}` : '';
  const arrivals = kind === 'failure-insights' && isAsync(state) ? `+${state.failed.length}` : '';
  return `${generation}.${round}/${kind}/${state.candidates.length}${revision}${arrivals}`;
}
