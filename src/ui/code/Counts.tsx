import type { ReactNode } from 'react';
import { counted } from '../../base/wording';
import type { LineCounts } from '../../formats/code/changes';
import './code.css';

export function Counts({ added, removed }: LineCounts): ReactNode {
  if (added + removed === 0) return <span className="faint">the same code</span>;
  return (
    <span className="line-counts figures" title={`${counted(added, 'line')} added and ${removed} removed`}>
      <span>+{added}</span> <span>−{removed}</span>
    </span>
  );
}
