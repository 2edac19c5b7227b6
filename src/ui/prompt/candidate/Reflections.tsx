import type { ReactNode } from 'react';
import type { RunState } from '../../../run/state/state';
import { rewriteKey } from '../../../searches/prompt/iteration/rewrite';
import { componentsIn } from '../../../searches/prompt/problem/problem';
import { readRewrite } from '../../../searches/prompt/reflection/reply';
import { configOf, type Iteration } from '../../../searches/prompt/state/state';
import { Passage } from '../../candidates/parts';
import { TextBlock } from '../../controls/text/TextBlock';
import { InsightText } from '../../insights/InsightText';

/** What the model said in an iteration, and the note that it was given. */
export function Reflections({ state, iteration }: { state: RunState; iteration: Iteration }): ReactNode {
  if (state.problem.sealed) return null;
  return iteration.components.map((component) => {
    const call = state.calls[(state.callsByKey.get(rewriteKey(iteration, component)) ?? 0) - 1];
    if (!call?.reply) return null;
    const originals = iteration.parents.map((id) => componentsIn(configOf(state, id))[component] ?? '');
    const rewrite = readRewrite(call.reply, originals);
    const remarks = 'remarks' in rewrite && rewrite.remarks;
    return (
      <div key={component} className="stack tight">
        {remarks && (
          <InsightText
            title={iteration.components.length > 1 ? `Reflection on ${component}` : 'Reflection'}
            insight={{ text: remarks, source: 'model' }}
          />
        )}
        {iteration.note && <p className="faint prose">It was given your note: {iteration.note}</p>}
        <details>
          <summary>The reflection&apos;s whole reply</summary>
          <div className="stack tight">
            <TextBlock text={call.reply.text} />
            <Passage title="Its prompt" text={call.prompt} code />
          </div>
        </details>
      </div>
    );
  });
}
