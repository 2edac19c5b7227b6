import { Download } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { EXPORT_FORMATS, exportCandidates, type ExportScope } from '../../formats/export';
import type { RunState } from '../../run/state';
import { download, fileStem } from './download';
import './export.css';

const SCOPES: readonly (readonly [ExportScope, string])[] = [
  ['best', 'The best config'],
  ['front', 'The front'],
  ['all', 'All candidates'],
];

export function ExportMenu({ state }: { state: RunState }): ReactNode {
  const stem = fileStem(state.problem.name);
  const done = state.stop !== null && state.stop.reason !== 'paused' && state.front.length > 0;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        className={done ? 'button primary' : 'button'}
        disabled={state.candidates.length === 0}
      >
        <Download />
        Export
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="card menu export-menu"
          align="end"
          sideOffset={6}
          collisionPadding={8}
        >
          {SCOPES.map(([scope, label]) => (
            <DropdownMenu.Group key={scope}>
              <DropdownMenu.Label>{label}</DropdownMenu.Label>
              {EXPORT_FORMATS.map((format) => (
                <DropdownMenu.Item
                  key={format}
                  aria-label={`${label} as ${format.toUpperCase()}`}
                  disabled={scope !== 'all' && state.front.length === 0}
                  onSelect={() =>
                    download(`${stem}-${scope}.${format}`, exportCandidates(state, scope, format))
                  }
                >
                  {format.toUpperCase()}
                </DropdownMenu.Item>
              ))}
            </DropdownMenu.Group>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
