import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';

interface Tab {
  readonly label: string;
  /** A number for a badge beside the label. */
  readonly count?: number;
  readonly warm?: boolean;
  readonly hidden?: boolean;
  readonly content: ReactNode;
}

/** The card of lists beneath a run's chart. It opens on its first tab. */
export function DetailTabs({ tabs }: { tabs: readonly Tab[] }): ReactNode {
  const shown = tabs.filter(({ hidden }) => !hidden);
  return (
    <Tabs.Root className="card run-tabs" defaultValue="0">
      <Tabs.List className="tabs" aria-label="Details of the run">
        {shown.map(({ label, count, warm }, index) => (
          <Tabs.Trigger key={index} value={String(index)}>
            {label}{' '}
            {count !== undefined && <span className={`badge figures ${warm ? 'warm' : ''}`}>{count}</span>}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {shown.map(({ content }, index) => (
        <Tabs.Content key={index} value={String(index)}>
          {content}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
