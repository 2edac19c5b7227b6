import type { ReactNode } from 'react';
import { counted } from '../../../base/wording';
import type { Trace } from '../../../run/trace';
import type { Components } from '../../../searches/prompt/problem/schema';
import { componentOf } from '../../../searches/prompt/reflection/trace';

/** A longer trace begins folded, so that the score stays in sight. */
const OPEN_UP_TO = { steps: 6, characters: 1500 };

/** What the user's pipeline did on a row, step by step. */
export function TraceSteps({ trace, components }: { trace: Trace; components: Components }): ReactNode {
  const { length } = trace.flatMap(({ texts }) => Object.values(texts)).join('');
  return (
    <details open={trace.length <= OPEN_UP_TO.steps && length <= OPEN_UP_TO.characters}>
      <summary>Trace, {counted(trace.length, 'step')}</summary>
      <ol className="trace" aria-label="Trace">
        {trace.map((step, index) => {
          const component = componentOf(step, components);
          const name = step.name ?? step.component ?? 'Step';
          return (
            <li key={index}>
              <div className="row">
                <h3>
                  {index + 1}. {name}
                </h3>
                {component && (
                  <span className="badge accent">
                    {name === component ? 'Component' : `Uses ${component}`}
                  </span>
                )}
              </div>
              <dl>
                {Object.entries(step.texts).map(([key, text]) => (
                  <div key={key}>
                    <dt>{key}</dt>
                    <dd>{text}</dd>
                  </div>
                ))}
              </dl>
            </li>
          );
        })}
      </ol>
    </details>
  );
}
