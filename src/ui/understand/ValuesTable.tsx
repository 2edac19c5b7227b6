import type { ReactNode } from 'react';
import { candidateById, type RunState } from '../../run/state/state';
import { axisName, textOn } from '../chart/axes';
import { useBrushed } from '../chart/use-brushed';
import { AsTable, MOST_ROWS } from '../controls/AsTable';
import { castOf, type Track } from './tracks';

/** The table alternative of a chart over tracks. It lists the front first, and follows the brush. */
export function ValuesTable({
  label,
  state,
  tracks,
}: {
  label: string;
  state: RunState;
  tracks: readonly Track[];
}): ReactNode {
  const brushed = useBrushed(state);
  const rows = (): string[][] => {
    const cast = castOf(state);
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
