import type { ReactNode } from 'react';

/** A share of 1, as a percentage and a bar. */
export function ShareBar({ share, warm }: { share: number; warm?: boolean }): ReactNode {
  return (
    <span className={warm ? 'share-bar warm' : 'share-bar'}>
      <span>{Math.round(100 * share)}%</span>
      <span>
        <span style={{ width: `${100 * share}%` }} />
      </span>
    </span>
  );
}
