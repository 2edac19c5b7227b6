import type { ReactNode } from 'react';

/** One entry of a chart's legend. `mark` is the class that draws its sample. */
export function LegendItem({ mark, children }: { mark: string; children: ReactNode }): ReactNode {
  return (
    <li>
      <span className={`key ${mark}`} /> {children}
    </li>
  );
}
