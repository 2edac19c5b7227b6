import type { ReactNode } from 'react';
import { axisName } from '../../formats/chart/axes';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { textOn } from '../chart/axis-text';
import { useBrushed } from '../chart/brush';
import { AsTable, MOST_ROWS } from '../controls/AsTable';
import { idsByStatus, type ScaledAxis } from './scaled-axis';

/** The table alternative of a chart over tracks. It lists the front first, and follows the brush. */
export function ValuesTable({
  label,
  state,
  tracks,
}: {
  label: string;
  state: RunState;
  tracks: readonly ScaledAxis[];
}): ReactNode {
  const brushed = useBrushed(state);
  const rows = (): string[][] => {
    const cast = idsByStatus(state);
    return (['front', 'failed', 'dominated'] as const).flatMap((role) =>
      cast[role]
        .filter((id) => brushed?.has(id) ?? true)
        .slice(0, MOST_ROWS + 1)
        .flatMap((id) => candidateById(state, id) ?? [])
        .map((candidate) => [
          String(candidate.id),
          role,
          ...tracks.map(({ axis }) => textOn(axis, axis.valueOf(candidate))),
        ]),
    );
  };
  return (
    <AsTable
      label={label}
      header={['#', 'status', ...tracks.map(({ axis }) => axisName(axis))]}
      rows={rows}
    />
  );
}
