import { memo, useMemo, useState, type ReactNode } from 'react';
import type { GenerationRecord, History } from '../../analysis/history';
import { dotsOf, type Frame } from '../../formats/chart/frame';
import { areaOf, marksAt, plotOf, ring, staircaseOf, type Plot } from '../../formats/chart/plot';
import { thinned } from '../../numeric/thinned';
import type { ValidCandidate } from '../../run/candidate';
import { AsTable } from '../controls/figures/AsTable';
import { Panel } from '../controls/Panel';
import { formatNumber } from '../controls/format';
import { generationName } from '../run/moment';
import { AreaDifference } from './Fronts';

interface Props {
  readonly history: History;
  readonly frame: Frame;
  readonly from: GenerationRecord | null;
  readonly to: GenerationRecord;
  readonly onPick: (generation: number) => void;
}

const FIRST_SHOWN = 16;
const [WIDTH, HEIGHT] = [150, 96];

/** Every generation's front in small, with what it gained on the one before. */
export function AllGenerations({ history: { generations }, frame, from, to, onPick }: Props): ReactNode {
  const [most, setMost] = useState(FIRST_SHOWN);
  const shown = thinned(generations.toReversed(), most).reverse();
  const plot = useMemo(() => plotOf(frame, WIDTH, HEIGHT, { left: 9, right: 9, top: 9, bottom: 9 }), [frame]);
  return (
    <Panel
      title="All generations"
      hint="Each shows what it gained on the one before it. Pick one to make it B."
      tools={
        shown.length < generations.length && (
          <button className="link" onClick={() => setMost(most * 4)}>
            Show more of the {generations.length}
          </button>
        )
      }
    >
      <div className="thumbnails figures">
        {shown.map((record, index) => (
          <button
            key={record.generation}
            className="generation-thumbnail"
            aria-pressed={record === to}
            onClick={() => onPick(record.generation)}
          >
            <Thumbnail front={record.front} before={shown[index - 1]?.front} plot={plot} />
            <span className="row apart">
              <span>{record.generation < 100 ? generationName(record.generation) : record.generation}</span>
              <strong>{[record === from && 'A', record === to && 'B'].filter(Boolean).join(' ')}</strong>
            </span>
          </button>
        ))}
      </div>
      <AsTable
        label="All generations"
        header={['generation', 'evaluations', 'valid', 'failed', 'front', 'hypervolume']}
        rows={() =>
          generations.map((one) => [
            one.generation,
            one.evaluations,
            one.valid,
            one.failed,
            one.frontSize,
            formatNumber(one.hypervolume),
          ])
        }
      />
    </Panel>
  );
}

interface ThumbnailProps {
  readonly front: readonly ValidCandidate[];
  readonly before?: readonly ValidCandidate[];
  readonly plot: Plot;
}

const Thumbnail = memo(function Thumbnail({ front, before = [], plot }: ThumbnailProps): ReactNode {
  const dots = dotsOf(plot, front);
  const earlier = areaOf(dotsOf(plot, before), plot);
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden>
      <AreaDifference className="gained" area={areaOf(dots, plot)} less={earlier} plot={plot} />
      <path className="front-line" d={staircaseOf(dots, plot)} />
      <path className="after-dots" d={marksAt(thinned(dots, 40), plot, ring(2))} />
    </svg>
  );
});
