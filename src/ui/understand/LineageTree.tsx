import { useMemo, type ReactNode } from 'react';
import { hasCode } from '../../problem/code/files';
import { AUTHOR_LABELS, standingOf } from '../candidates/standing';
import { brushedIn } from '../chart/brush';
import { Descent } from '../code/Descent';
import { AsTable } from '../controls/figures/AsTable';
import { Panel } from '../controls/Panel';
import type { Moment } from '../run/moment';
import { hover, select, useView } from '../run/view';
import { lineageOf, type LineageNode } from './lineage';

const MOST_NODES = 120;
const [COLUMN, ROW, NODE] = [84, 28, 48];

/** The tree of parents and children, with the ancestors and descendants of the selected candidate highlighted. */
export function LineageTree({ moment }: { moment: Moment }): ReactNode {
  const { state, best } = moment;
  const focus = useView((view) => view.selected) ?? best?.id ?? 0;
  const { nodes, omitted } = useMemo(
    () => lineageOf(state.candidates, focus, MOST_NODES),
    [state.candidates, focus],
  );
  const places = new Map(nodes.map((node) => [node.candidate.id, node]));
  const width = COLUMN * Math.max(0, ...nodes.map(({ depth }) => depth)) + NODE + 8;
  const height = ROW * (Math.max(0, ...nodes.map(({ row }) => row)) + 1) + 4;
  const edge = (from: LineageNode, to: LineageNode): string => {
    const [left, right] = [4 + COLUMN * from.depth + NODE, 4 + COLUMN * to.depth];
    const [start, end] = [ROW * from.row + 15, ROW * to.row + 15];
    return `M${left},${start}C${left + 20},${start} ${right - 20},${end} ${right},${end}`;
  };
  const edges = (inLine: boolean): string =>
    nodes
      .flatMap((child) =>
        child.candidate.parents
          .flatMap((id) => places.get(id) ?? [])
          .filter((parent) => (parent.inLine && child.inLine) === inLine)
          .map((parent) => edge(parent, child)),
      )
      .join('');
  return (
    <Panel
      title="Lineage"
      hint={
        omitted > 0
          ? `The nearest ancestors and descendants of candidate ${focus}. Select another to see its own.`
          : 'Parents are to the left of their children.'
      }
    >
      {nodes.length === 0 ? (
        <p className="faint">
          {omitted > 0
            ? `Candidate ${focus} has no parent and no child.`
            : 'No candidate has a parent yet. Random and imported ones never do.'}
        </p>
      ) : (
        <>
          <div className="scroller lineage-scroller">
            <div className="lineage" style={{ width, height }} onPointerLeave={() => hover(null)}>
              <svg className="layer" aria-hidden>
                <path d={edges(false)} />
                <path className="in-line" d={edges(true)} />
              </svg>
              {nodes.map((node) => (
                <LineageButton key={node.candidate.id} {...{ node, moment, focus }} />
              ))}
            </div>
          </div>
          {hasCode(state.problem.parameters) && focus > 0 && <Descent state={state} id={focus} />}
          <AsTable
            label="Lineage"
            header={['#', 'status', 'author', 'parents']}
            rows={() =>
              nodes.map(({ candidate }) => [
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

function LineageButton(props: { node: LineageNode; moment: Moment; focus: number }): ReactNode {
  const { node, moment, focus } = props;
  const { candidate, depth, row } = node;
  const { id } = candidate;
  const { mark, label } = standingOf(candidate, moment);
  const hovered = useView((view) => view.hovered === id);
  const faded = useView(({ brush }) => brushedIn(moment.state, brush)?.has(id) === false);
  return (
    <button
      className={`lineage-node figures${hovered ? ' hovered' : ''}${faded ? ' faded' : ''}`}
      style={{ left: 4 + COLUMN * depth, top: 3 + ROW * row, minWidth: NODE }}
      aria-label={`Candidate ${id}, ${label.toLowerCase()}`}
      title={candidate.reason ?? undefined}
      aria-current={id === focus}
      onClick={() => select(id)}
      onPointerEnter={() => hover(id)}
    >
      <span className={`key ${mark}`} />
      {id}
    </button>
  );
}
