import { Download } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import { bestIn } from '../../analysis/best';
import { describePart, runUpTo } from '../../analysis/past';
import { applyPreferences, hasLimitOrWeight, type Preferences } from '../../analysis/preferences';
import { EXPORT_FORMATS, exportCandidates, type ExportScope } from '../../formats/export';
import { withoutCode } from '../../problem/code/files';
import type { Candidate } from '../../run/candidate';
import { isCeiling } from '../../run/limits/stop';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { searchFor } from '../../searches/table';
import { useBrushed } from '../chart/brush';
import { usePreferences } from '../choose/preferences';
import { useView } from '../run/view';
import { attempt } from '../runs/store';
import { CodeItems } from './CodeItems';
import { download, fileStem } from './download';
import { downloadLog, type Redact } from './log';
import './export.css';

const WriteBackDialog = lazy(() => import('./WriteBackDialog'));

/** What differs in the menu from one search to another. */
export interface ExportOptions {
  /** Tells whoever shares the log what is in it. */
  readonly logContents: string;
  /** A candidate can be written into a config file of the person's. */
  readonly canWriteBack: boolean;
  readonly redact?: Redact;
}

interface Props {
  readonly state: RunState;
  /** The generation that is on screen. Null is the latest. */
  readonly generation: number | null;
  readonly name: string;
  readonly options: ExportOptions;
}

export function ExportMenu({ state, generation, name, options }: Props): ReactNode {
  const stem = fileStem(name);
  const [writing, setWriting] = useState<Candidate | null>(null);
  const preferences = usePreferences(state.id);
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
          <Results
            whole={state}
            {...{ generation, preferences }}
            stem={stem}
            onWriteBack={options.canWriteBack ? setWriting : undefined}
          />
          <DropdownMenu.Separator className="export-rule" />
          <DropdownMenu.Group>
            <DropdownMenu.Label>The run&apos;s log</DropdownMenu.Label>
            <DropdownMenu.Item
              aria-label="The run's log as JSONL"
              onSelect={() => attempt(downloadLog(state.id, name))}
            >
              JSONL
            </DropdownMenu.Item>
            {options.redact && (
              <DropdownMenu.Item
                aria-label="The run's log, redacted"
                onSelect={() => attempt(downloadLog(state.id, name, options.redact))}
              >
                Redacted
              </DropdownMenu.Item>
            )}
          </DropdownMenu.Group>
          <DropdownMenu.Label className="faint export-note">
            It resumes in the command line or another browser. {options.logContents}
          </DropdownMenu.Label>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
      <Suspense>
        {writing && (
          <WriteBackDialog
            run={state.id}
            candidate={writing}
            parameters={state.problem.parameters}
            onClose={() => setWriting(null)}
          />
        )}
      </Suspense>
    </DropdownMenu.Root>
  );
}

interface ResultsProps {
  readonly whole: RunState;
  readonly generation: number | null;
  readonly stem: string;
  readonly preferences: Preferences;
  readonly onWriteBack?: (candidate: Candidate) => void;
}

function Results({ whole, generation, stem: runStem, preferences, onWriteBack }: ResultsProps): ReactNode {
  const state = useMemo(() => runUpTo(whole, generation), [whole, generation]);
  const part = describePart(state, whole);
  const stem = part ? `${runStem}-${fileStem(part)}` : runStem;
  const hasPreferences = hasLimitOrWeight(preferences);
  const pick = hasPreferences
    ? applyPreferences(state.problem, state.front, preferences).pick
    : bestIn(state);
  const selected = candidateById(whole, useView((view) => view.selected) ?? 0) ?? pick;
  const brushed = useBrushed(state);
  const shortlist = state.shortlist.map(({ id }) => id);
  const configs = (label: string, suffix: string, scope: ExportScope, disabled = false): ReactNode => (
    <Formats
      label={label}
      formats={EXPORT_FORMATS}
      disabled={disabled}
      onPick={(format) => download(`${stem}-${suffix}.${format}`, exportCandidates(state, scope, format))}
    />
  );
  const save = (format: 'html' | 'svg' | 'png' | 'optuna'): void =>
    attempt(
      import('./files').then((files) => files.downloadDocument(state, stem, format, preferences, pick, part)),
    );
  const pickLabel = hasPreferences ? 'Your pick' : `The best ${searchFor(state.problem).words.config}`;
  return (
    <>
      {part && (
        <DropdownMenu.Label className="export-part">
          Up to {part}, as on screen. The log is always whole.
        </DropdownMenu.Label>
      )}
      {configs(pickLabel, 'best', { pick: pick?.id ?? null }, !pick)}
      {brushed && configs('The selected', 'selected', brushed.ids, brushed.ids.length === 0)}
      {shortlist.length > 0 && configs('The shortlist', 'shortlist', shortlist)}
      {configs('The front', 'front', 'front', state.front.length === 0)}
      {configs('All candidates', 'all', 'all')}
      {selected && <CodeItems problem={state.problem} candidate={selected} stem={runStem} />}
      {selected &&
        onWriteBack &&
        Object.keys(withoutCode(state.problem.parameters, selected.config)).length > 0 && (
          <DropdownMenu.Item onSelect={() => onWriteBack(selected)}>
            Write candidate {selected.id} into your own file…
          </DropdownMenu.Item>
        )}
      <DropdownMenu.Separator className="export-rule" />
      <Formats label="A report" formats={['html']} onPick={save} />
      <Formats label="The chart" formats={['svg', 'png']} disabled={state.front.length === 0} onPick={save} />
      <Formats label="A study for Optuna" formats={['journal']} onPick={() => save('optuna')} />
    </>
  );
}

interface FormatsProps<Format> {
  readonly label: string;
  readonly formats: readonly Format[];
  readonly disabled?: boolean;
  readonly onPick: (format: Format) => void;
}

function Formats<Format extends string>({
  label,
  formats,
  disabled,
  onPick,
}: FormatsProps<Format>): ReactNode {
  return (
    <DropdownMenu.Group>
      <DropdownMenu.Label>{label}</DropdownMenu.Label>
      {formats.map((format) => {
        const text = format === 'journal' ? 'Journal' : format.toUpperCase();
        return (
          <DropdownMenu.Item
            key={format}
            aria-label={`${label} as ${text}`}
            disabled={disabled}
            onSelect={() => onPick(format)}
          >
            {text}
          </DropdownMenu.Item>
        );
      })}
    </DropdownMenu.Group>
  );
}
