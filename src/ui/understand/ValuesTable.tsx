import type { ReactNode } from 'react';
import { axisName } from '../../formats/chart/axes';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { textOn } from '../chart/axis-text';
import { useBrushed } from '../chart/brush';
import { AsTable, MOST_ROWS } from '../controls/figures/AsTable';
import { idsByStatus, type ScaledAxis } from './scaled-axis';

interface Props {
  readonly label: string;
  readonly state: RunState;
  readonly axes: readonly ScaledAxis[];
}

/** A chart's values as a table. It lists the front first, and follows the brush. */
export function ValuesTable({ label, state, axes }: Props): ReactNode {
  const brushed = useBrushed(state);
  const rows = (): string[][] => {
    const byStatus = idsByStatus(state);
    return (['front', 'failed', 'dominated', 'unmet'] as const).flatMap((status) =>
      byStatus[status]
        .filter((id) => brushed?.has(id) ?? true)
        .slice(0, MOST_ROWS + 1)
        .flatMap((id) => candidateById(state, id) ?? [])
        .map((candidate) => [
          String(candidate.id),
          status,
          ...axes.map(({ axis }) => textOn(axis, axis.valueOf(candidate))),
        ]),
    );
  };
  const header = ['#', 'status', ...axes.map(({ axis }) => axisName(axis))];
  return <AsTable label={label} header={header} rows={rows} />;
}
