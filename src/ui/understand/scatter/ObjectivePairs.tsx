import { Fragment, type ReactNode } from 'react';
import { axisTitle } from '../../chart/axis-text';
import { Panel } from '../../controls/Panel';
import { ValuesTable } from '../ValuesTable';
import type { ScatterData } from '../scaled-axis';
import { Scatter } from './Scatter';

/** Every pair of objectives, as the lower half of a matrix. */
export function ObjectivePairs({ state, objectives, layers }: ScatterData): ReactNode {
  const [across, down] = [objectives.slice(0, -1), objectives.slice(1)];
  return (
    <Panel title="Pairs of objectives" hint="Drag a box to select candidates.">
      <div className="scroller" tabIndex={0} role="group" aria-label="The matrix">
        <div
          className="pairs"
          style={{ gridTemplateColumns: `18px repeat(${across.length}, minmax(190px, 420px))` }}
        >
          {down.map((y, row) => (
            <Fragment key={y.axis.key}>
              <p className="pair-title upright" title={axisTitle(y.axis)}>
                {axisTitle(y.axis)}
              </p>
              {across.map((x, column) =>
                column <= row ? (
                  <Scatter key={x.axis.key} {...{ state, x, y, layers }} />
                ) : (
                  <span key={x.axis.key} />
                ),
              )}
            </Fragment>
          ))}
          <span />
          {across.map(({ axis }) => (
            <p key={axis.key} className="pair-title">
              {axisTitle(axis)}
            </p>
          ))}
        </div>
      </div>
      <ValuesTable label="Pairs of objectives" state={state} axes={objectives} />
    </Panel>
  );
}
