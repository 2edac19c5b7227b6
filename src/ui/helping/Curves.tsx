import type { ReactNode } from 'react';
import { percentsAt, type Band, type Comparison } from '../../analysis/comparison/curves';
import { counted } from '../../base/wording';
import { bandsFrame, pathsOf, plottedEvaluations } from '../../formats/chart/bands';
import '../chart/chart.css';
import { PlotAxes, plotIn } from '../chart/PlotAxes';
import { useSize } from '../chart/use-size';
import { AsTable } from '../controls/figures/AsTable';

const COLOURS = ['var(--accent)', 'var(--text-faint)'];

interface Props {
  readonly comparison: Comparison | null;
  /** All the runs are made. */
  readonly complete: boolean;
}

export function Curves({ comparison, complete }: Props): ReactNode {
  const [frame, { width, height }] = useSize();
  if (!comparison)
    return <p className="card empty wide">The curves appear here once each proposer has a run.</p>;
  const { budget, ours, theirs, headline, summary } = comparison;
  const bands = [ours, theirs];
  const plot = plotIn(bandsFrame(budget), width, height);
  const cell = (band: Band, after: number): string => {
    const [median, low, high] = percentsAt(band, after);
    return `${median}% (${low}% to ${high}%)`;
  };
  return (
    <section className="card padded stack tight" aria-label="Verdict">
      <h2 className="verdict-line">{complete ? headline : 'So far'}</h2>
      <p className="soft">{complete ? summary : 'The verdict comes when all the runs are made.'}</p>
      <div ref={frame} className="curves-frame">
        {width > 0 && <PlotAxes plot={plot} />}
        <svg className="layer" aria-hidden>
          {bands.map((band, side) => (
            <g key={band.name} style={{ color: COLOURS[side] }}>
              <path d={pathsOf(band, plot).area} fill="currentColor" opacity={0.15} />
              <path d={pathsOf(band, plot).line} fill="none" stroke="currentColor" strokeWidth={2} />
            </g>
          ))}
        </svg>
      </div>
      <ul className="legend flush">
        {bands.map(({ name, finals }, side) => (
          <li key={name}>
            <span className="key" style={{ background: COLOURS[side] }} />
            {name}, {counted(finals.length, 'run')}
          </li>
        ))}
        <li className="faint">Lines are medians, and bands the middle half of the runs.</li>
      </ul>
      <AsTable
        label="The curves"
        header={['Evaluations', ours.name, theirs.name]}
        rows={() =>
          plottedEvaluations(budget).map((after) => [after, cell(ours, after), cell(theirs, after)])
        }
      />
    </section>
  );
}
