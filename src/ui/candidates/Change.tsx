import type { ReactNode } from 'react';
import type { Objective } from '../../problem/schema';
import { formatChange, formatNumber } from '../controls/format';

interface Props {
  readonly from: number;
  readonly to: number;
  readonly goal: Objective['goal'];
}

/** A difference in an objective. It says in words which way it goes, since a sign does not. */
export function Change({ from, to, goal }: Props): ReactNode {
  if (from === to) return <span className="faint">same</span>;
  const word = to < from === (goal === 'min') ? 'better' : 'worse';
  return (
    <span className={`${word} change`}>
      {formatChange(from, to)?.slice(1) ?? formatNumber(Math.abs(to - from))} {word}
    </span>
  );
}
