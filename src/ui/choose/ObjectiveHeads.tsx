import type { ReactNode } from 'react';
import { axisName } from '../../formats/chart/axes';
import type { Objective } from '../../problem/schema';

/** The first column headings of a table with a row for each candidate. */
export function ObjectiveHeads({ objectives }: { objectives: readonly Objective[] }): ReactNode {
  return (
    <>
      <th scope="col">Candidate</th>
      {objectives.map((objective) => (
        <th key={objective.name} scope="col">
          {axisName(objective)}
        </th>
      ))}
    </>
  );
}
