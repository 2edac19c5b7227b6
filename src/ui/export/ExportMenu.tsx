import { Download } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { EXPORT_FORMATS, exportCandidates, type ExportScope } from '../../formats/export';
import type { RunState } from '../../run/state';
import { isCeiling } from '../../run/stop';
import { attempt } from '../library/store';
import { download, fileStem } from './download';
import { downloadLog } from './log';
import './export.css';

const SCOPES: readonly (readonly [ExportScope, string])[] = [
  ['best', 'The best config'],
  ['front', 'The front'],
  ['all', 'All candidates'],
];

export function ExportMenu({ state, name }: { state: RunState; name: string }): ReactNode {
  const stem = fileStem(name);
  const done =
    state.front.length > 0 &&
    state.stop !== null &&
    (state.status === 'completed' || isCeiling(state.stop.reason));
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className={done ? 'button primary' : 'button'}>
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
          {SCOPES.map(
            ([scope, words]) => [scope, state.evolution ? words.replace('config', 'prompt') : words] as const,
          ).map(([scope, label]) => (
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
          <DropdownMenu.Separator className="export-rule" />
          <DropdownMenu.Group>
            <DropdownMenu.Label>The run&apos;s log</DropdownMenu.Label>
            <DropdownMenu.Item
              aria-label="The run's log as JSONL"
              onSelect={() => attempt(downloadLog(state.id, name))}
            >
              JSONL
            </DropdownMenu.Item>
            {state.evolution && (
              <DropdownMenu.Item
                aria-label="The run's log, redacted"
                onSelect={() => attempt(downloadLog(state.id, name, true))}
              >
                Redacted
              </DropdownMenu.Item>
            )}
          </DropdownMenu.Group>
          <DropdownMenu.Label className="faint export-note">
            It resumes in the command line or another browser.{' '}
            {state.evolution
              ? 'It holds your rows and every output, but no key. Redacted, it has hashes for those and can only be looked at. The prompts stay, with any rows that they copy.'
              : "It holds the evaluator's source and every prompt and reply, but no key."}
          </DropdownMenu.Label>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
