import type { ReactNode } from 'react';
import type { RunState } from '../../../run/state/state';
import type { Iteration } from '../../../searches/prompt/state/state';
import { Passage } from '../../candidates/parts';
import { InsightText } from '../../insights/InsightText';
import { reflectionsOf } from './row-changes';

/** What the model said in an iteration, and the note that it was given. */
export function Reflections({ state, iteration }: { state: RunState; iteration: Iteration }): ReactNode {
  if (state.problem.sealed) return null;
  return reflectionsOf(state, iteration).map(({ component, call, remarks }) => (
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
          <pre className="block" tabIndex={0}>
            {call.reply?.text}
          </pre>
          <Passage title="Its prompt" text={call.prompt} code />
        </div>
      </details>
    </div>
  ));
}
