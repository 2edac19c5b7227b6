import type { ReactNode } from 'react';
import { rounded } from '../../base/wording';
import { lossOf } from '../../problem/objectives';
import type { Objective } from '../../problem/schema';
import { formatChange, formatNumber } from '../controls/format';

interface Props {
  readonly from: number;
  readonly to: number;
  readonly objective: Objective;
}

/** A difference in an objective. It says in words which way it goes, since a sign does not. */
export function Change({ from, to, objective }: Props): ReactNode {
  const gain = lossOf(objective, from) - lossOf(objective, to);
  if (gain === 0) return <span className="faint">same</span>;
  const word = gain > 0 ? 'better' : 'worse';
  if (objective.goal === 'target')
    return (
      <span className={`${word} change`}>
        {rounded(Math.abs(gain), 2)} {gain > 0 ? 'nearer' : 'further off'}
      </span>
    );
  return (
    <span className={`${word} change`}>
      {formatChange(from, to)?.slice(1) ?? formatNumber(Math.abs(to - from))} {word}
    </span>
  );
}
