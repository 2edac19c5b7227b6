import { useState, type ReactNode } from 'react';
import { describeMissingReports, describeSavings } from '../../analysis/steps';
import { shorten } from '../../base/wording';
import { awaitingResults } from '../../run/state/candidates';
import { isStoppable, reportsOf } from '../../run/steps/state';
import { LegendItem } from '../chart/LegendItem';
import { AsTable } from '../controls/figures/AsTable';
import { Select } from '../controls/Field';
import { formatNumber } from '../controls/format';
import { Notice } from '../controls/Notice';
import { Panel } from '../controls/Panel';
import type { Moment } from '../run/moment';
import { useView } from '../run/view';
import { CurveChart } from './CurveChart';
import './curves.css';
import { linesOf, reportedNames, ROLE_LABELS } from './lines';
import { StopButton } from './StopButton';

/** Any further running evaluation is stopped from its own panel. */
const MOST_BUTTONS = 8;
const BETTER = { min: 'lower is better', max: 'higher is better', target: 'nearer to the target is better' };

const ALWAYS_IN_LEGEND = ['front', 'finished', 'stopped'];

/** The learning curves of a problem with steps, and a way to stop each evaluation that is running. */
export default function CurvesCard({ moment }: { moment: Moment }): ReactNode {
  const { state } = moment;
  const { steps = 1, objectives } = state.problem;
  const [chosen, choose] = useState('');
  const selected = useView((view) => view.selected);
  const names = reportedNames(state);
  const name = names.includes(chosen) ? chosen : (names[0] ?? '');
  const lines = linesOf(moment, name, selected);
  const running = awaitingResults(state).filter((one) => one.status === 'running' && isStoppable(one));
  const { goal, unit } = objectives.find((objective) => objective.name === name) ?? {};
  const warning = describeMissingReports(state);
  const options = Object.fromEntries(names.map((one) => [one, shorten(one, 30)]));
  const rows = (): ReactNode[][] =>
    lines
      .toSorted((a, b) => a.id - b.id)
      .map(({ id, role, points }) => [
        id,
        ROLE_LABELS[role],
        points.at(-1)?.step,
        formatNumber(points.at(-1)?.value ?? NaN),
      ]);
  return (
    <Panel
      title="Learning curves"
      hint={[`${name}${unit ? ` (${unit})` : ''}`, goal && BETTER[goal]].filter(Boolean).join(' · ')}
      tools={
        names.length > 1 && (
          <Select unseen label="Number to draw" value={name} options={options} onChange={choose} />
        )
      }
    >
      {warning && <Notice warm>{warning}</Notice>}
      <CurveChart {...{ lines, steps, name }} />
      <ul className="legend flush figures">
        {Object.entries(ROLE_LABELS)
          .reverse()
          .filter(
            ([role]) =>
              ALWAYS_IN_LEGEND.includes(role) ||
              (role === 'running' && !moment.state.stop) ||
              lines.some((line) => line.role === role),
          )
          .map(([role, label]) => (
            <LegendItem key={role} mark={`curve ${role}`}>
              {label}
            </LegendItem>
          ))}
      </ul>
      {!state.stop && (
        <div className="row running-evaluations figures">
          {running.slice(0, MOST_BUTTONS).map(({ id }) => (
            <span key={id} className="row">
              <StopButton state={state} id={id} />
              <span className="faint">
                {reportsOf(state, id).at(-1)?.step ?? 0} of {steps}
              </span>
            </span>
          ))}
        </div>
      )}
      <p className="faint figures">{describeSavings(state) ?? 'No evaluation has been stopped early.'}</p>
      <AsTable label="Learning curves" header={['candidate', 'standing', 'last step', name]} rows={rows} />
    </Panel>
  );
}
