import type { ReactNode } from 'react';
import { objectionToComparing } from '../../../analysis/comparison/runs';
import type { HypervolumeStep } from '../../../analysis/history';
import { thinned } from '../../../numeric/thinned';
import { hrefOf } from '../../app/route';
import { AsTable, MOST_ROWS } from '../../controls/figures/AsTable';
import { formatNumber } from '../../controls/format';
import type { Moment } from '../../run/moment';
import { Authors } from './Authors';
import { HypervolumeChart } from './HypervolumeChart';

const rowOf = (step: HypervolumeStep): ReactNode[] => [
  step.evaluations,
  step.candidate,
  formatNumber(step.hypervolume),
];

export function HypervolumeCard({ moment }: { moment: Moment }): ReactNode {
  const { state, history, record } = moment;
  const { reference, estimated } = history;
  const point = state.problem.objectives.map(
    ({ name, unit }) => `${name} ${formatNumber(reference?.point[name] ?? 0)}${unit ? ` ${unit}` : ''}`,
  );
  return (
    <section className="card padded hypervolume-card figures" aria-label="Hypervolume">
      <div className="row apart">
        <h2 title="How much of the objective space the front dominates. Higher is better.">
          Hypervolume {state.stop?.reason !== 'imported' && <span className="faint">by evaluations</span>}
        </h2>
        <strong>
          {reference && record ? `${estimated ? '≈ ' : ''}${formatNumber(record.hypervolume)}` : '–'}
        </strong>
      </div>
      {state.stop?.reason !== 'imported' && (reference ?? !state.stop) && (
        <HypervolumeChart moment={moment} />
      )}
      <Authors moment={moment} />
      <p className="faint reference-point" title={point.join(', ')}>
        {reference
          ? `${reference.derived ? 'Derived reference' : 'Reference'} point: ${point.join(', ')}`
          : 'It rises as the front improves.'}
      </p>
      <div className="reference-row">
        {history.curve.length > 0 && (
          <AsTable
            label="Hypervolume"
            header={['evaluations', 'candidate', 'hypervolume']}
            rows={() => thinned(history.curve.toReversed(), MOST_ROWS).map(rowOf)}
          />
        )}
        {state.evaluations > 0 && objectionToComparing(state.problem) === null && (
          <a className="link faint-link" href={hrefOf({ page: 'helping', id: state.id })}>
            Is it helping?
          </a>
        )}
      </div>
    </section>
  );
}
