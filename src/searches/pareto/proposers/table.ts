import { LoggedCalls, type TextListener } from '../../../engine/calls';
import type { Context } from '../../../engine/context';
import { asksForInsights, type CallKind } from '../../../models/call';
import type { Model } from '../../../models/model';
import { isAsync, isHybrid } from '../../../run/settings/settings';
import { modelProposer } from './model/proposer';
import type { Ask } from './model/question';
import type { Proposer, Situation } from './proposer';
import { randomProposer } from './random';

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
      return (await import('./builtin/proposer')).builtinProposer;
    case 'model':
    case 'hybrid': {
      if (!model) throw new Error('The proposer has no model.');
      const alone = modelProposer(asking(new LoggedCalls(context, onText), model));
      return isHybrid(context.state) ? (await import('./hybrid/proposer')).hybridProposer(alone) : alone;
    }
  }
}

/** An insight that can't be had is skipped. */
function asking(calls: LoggedCalls, model: Model): Ask {
  return async (question, situation) => {
    const { generation, round, state } = situation;
    const { reply } = await calls.put({
      ...{ generation, round, question, model, price: state.settings.price },
      key: keyFor(question.kind, situation),
      keeps: 'text',
      endures: () => asksForInsights(question.kind),
    });
    return reply;
  };
}

/** Trying a candidate again, or a late result, changes which have failed, and an earlier reply's diagnoses would not match them. */
function keyFor(kind: CallKind, { generation, round, state }: Situation): string {
  const revision = kind === 'failure-insights' && state.revisions > 0 ? `/${state.revisions}` : '';
  const arrivals = kind === 'failure-insights' && isAsync(state) ? `+${state.failed.length}` : '';
  return `${generation}.${round}/${kind}/${state.candidates.length}${revision}${arrivals}`;
}
