import { useMemo, type ReactNode } from 'react';
import { AUTHOR_LABELS, standingOf } from '../candidates/standing';
import { brushedIn } from '../chart/brush';
import { AsTable } from '../controls/AsTable';
import { Panel } from '../controls/Panel';
import type { Moment } from '../run/moment';
import { hover, select, useView } from '../run/view';
import { lineageOf, type LineageNode } from './lineage';

const MOST_RELATIVES = 120;
const [COLUMN, ROW, NODE] = [84, 28, 48];

/** Who was bred from whom, with the line of the selected candidate in front. */
export function LineageTree({ moment }: { moment: Moment }): ReactNode {
  const { state, best } = moment;
  const focus = useView((view) => view.selected) ?? best?.id ?? 0;
  const { relatives, omitted } = useMemo(
    () => lineageOf(state.candidates, focus, MOST_RELATIVES),
    [state.candidates, focus],
  );
  const places = new Map(relatives.map((relative) => [relative.candidate.id, relative]));
  const width = COLUMN * Math.max(0, ...relatives.map(({ depth }) => depth)) + NODE + 8;
  const height = ROW * (Math.max(0, ...relatives.map(({ row }) => row)) + 1) + 4;
  const edge = (from: LineageNode, to: LineageNode): string => {
    const [left, right] = [4 + COLUMN * from.depth + NODE, 4 + COLUMN * to.depth];
    const [start, end] = [ROW * from.row + 15, ROW * to.row + 15];
    return `M${left},${start}C${left + 20},${start} ${right - 20},${end} ${right},${end}`;
  };
  const edges = (inLine: boolean): string =>
    relatives
      .flatMap((child) =>
        child.candidate.parents
          .flatMap((id) => places.get(id) ?? [])
          .filter((parent) => (parent.inLine && child.inLine) === inLine)
          .map((parent) => edge(parent, child)),
      )
      .join('');
  return (
    <Panel
      title="Family tree"
      hint={
        omitted > 0
          ? `The nearest ancestors and descendants of candidate ${focus}. Select another to see its own.`
          : 'Parents are to the left of their children.'
      }
    >
      {relatives.length === 0 ? (
        <p className="faint">
          {omitted > 0
            ? `Candidate ${focus} has no parent and no child.`
            : 'No candidate has a parent yet. Random and imported ones never do.'}
        </p>
      ) : (
        <>
          <div className="scroller family-scroller">
            <div className="family" style={{ width, height }} onPointerLeave={() => hover(null)}>
              <svg className="layer" aria-hidden>
                <path d={edges(false)} />
                <path className="in-line" d={edges(true)} />
              </svg>
              {relatives.map((relative) => (
                <LineageButton key={relative.candidate.id} {...{ relative, moment, focus }} />
              ))}
            </div>
          </div>
          <AsTable
            label="Family tree"
            header={['#', 'status', 'author', 'parents']}
            rows={() =>
              relatives.map(({ candidate }) => [
                candidate.id,
                standingOf(candidate, moment).label,
                AUTHOR_LABELS[candidate.author],
                candidate.parents.join(', '),
              ])
            }
          />
        </>
      )}
    </Panel>
  );
}

function LineageButton({
  relative: { candidate, depth, row },
  moment,
  focus,
}: {
  relative: LineageNode;
  moment: Moment;
  focus: number;
}): ReactNode {
  const { id } = candidate;
  const { mark, label } = standingOf(candidate, moment);
  const hovered = useView((view) => view.hovered === id);
  const faded = useView(({ brush }) => brushedIn(moment.state, brush)?.has(id) === false);
  return (
    <button
      className={`twig figures${hovered ? ' hovered' : ''}${faded ? ' faded' : ''}`}
      style={{ left: 4 + COLUMN * depth, top: 3 + ROW * row, minWidth: NODE }}
      aria-label={`Candidate ${id}, ${label.toLowerCase()}`}
      aria-current={id === focus}
      onClick={() => select(id)}
      onPointerEnter={() => hover(id)}
    >
      <span className={`key ${mark}`} />
      {id}
    </button>
  );
}
