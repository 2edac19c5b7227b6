import { Copy, Download } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, useState, type ReactNode } from 'react';
import { edited, mappingIn } from '../../formats/documents/edit';
import { readProblem } from '../../formats/documents/problem-file';
import type { Config } from '../../problem/schema';
import { searchKindOf } from '../../searches/table';
import { hrefOf, useTitle } from '../app/route';
import { Button } from '../controls/Button';
import { FileButton } from '../controls/FileButton';
import { ErrorPage, Notice } from '../controls/Notice';
import { download, fileStem } from '../export/download';
import { useEditor } from '../searches';
import { StartPanel } from '../settings/StartPanel';
import { Findings } from './Findings';
import { SimulatedBadge } from './ProblemOverview';
import { isJson, ProblemViews } from './ProblemViews';
import { companionAt } from './companions';
import { changeDraft, differsFromOriginal, openDraft, type ProblemDraft } from './draft';
import './problem.css';
import { useProblemDraft } from './use-problem-draft';
import { PROBLEM_FILES, useFileOpener } from './use-file-opener';

/** A saved problem or an example: look at it, edit it, try it, and start a run. */
export default function ProblemPage({ id, example }: { id: string; example: boolean }): ReactNode {
  const { draft, error } = useProblemDraft(id, example);
  // A deferred render waits for the editor's code without a fallback, which React would keep up for 300 ms.
  const loaded = useDeferredValue(draft !== undefined, false);
  if (draft && loaded) return <Workspace draft={draft} />;
  return (
    error && <ErrorPage action={<a href={hrefOf({ page: 'start' })}>Back to the start</a>}>{error}</ErrorPage>
  );
}

function Workspace({ draft }: { draft: ProblemDraft }): ReactNode {
  const { id, fileName, companions, tables } = draft;
  const text = useDeferredValue(draft.text);
  const { problem, errors, warnings } = useMemo(() => {
    const readFile = (path: string): string => {
      const source = companionAt(companions, path);
      if (source === undefined)
        throw new Error('open it together with the problem file, or put its text in "source"');
      return source;
    };
    const readData = (path: string): Uint8Array => {
      const table = companionAt(tables, path);
      if (!table) throw new Error(`drop ${path} on this page`);
      return table;
    };
    return readProblem(text, { name: fileName?.replace(/\.\w+$/, ''), readFile, readData });
  }, [text, fileName, companions, tables]);
  // A problem with errors still has the kind and the name that its text gives.
  const written = useMemo(() => (problem ? undefined : mappingIn(text)), [problem, text]);
  const kind = useMemo(() => searchKindOf(problem ? problem.original : written), [problem, written]);
  const editor = useEditor(kind);
  const { attachData } = editor;
  const [focus, setFocus] = useState<{ line: number } | null>(null);
  const opener = useFileOpener(attachData && ((file) => attachData(id, file)));
  const title = problem?.name ?? ((typeof written?.name === 'string' && written.name.trim()) || draft.name);
  useTitle(title);
  useEffect(() => changeDraft(id, { name: title }), [id, title]);
  const change = (part: Partial<ProblemDraft>): void => changeDraft(id, part);
  const addSeed = (config: Config): void =>
    change({ text: edited(draft.text, [{ path: ['seeds', problem?.seeds.length ?? 0], value: config }]) });
  const isEdited = differsFromOriginal(draft);
  const lacksData = attachData && errors.every(({ path }) => path[0] === 'dataset');
  const view = draft.view === 'overview' && !problem ? (lacksData ? 'form' : 'text') : draft.view;
  // A problem that opens ready to run has its Start button first, for the Tab key and on a narrow screen. One that
  // opens to be written has it last.
  const [isReady] = useState(view === 'overview');
  const side = (
    <div className="stack problem-side">
      <StartPanel
        problem={text === draft.text ? problem : null}
        shown={problem}
        kind={kind}
        view={editor.settingsView}
        owner={id}
        renames={draft.renames}
      />
      <Findings
        errors={errors.filter(({ path }) => view !== 'form' || path.join() !== 'dataset' || tables)}
        warnings={warnings}
        onShow={(line) => {
          change({ view: 'text' });
          setFocus({ line });
        }}
      />
    </div>
  );

  return (
    <main className="page narrow stack">
      <div className="row apart">
        <div className="row">
          <h1>{title}</h1>
          {problem?.simulated && <SimulatedBadge />}
          <span className="faint">
            {draft.original && (isEdited ? 'An example, with your edits' : 'An example')}
            {isEdited && (
              <>
                {' · '}
                <button className="link" onClick={() => change({ ...draft.original })}>
                  Discard the edits
                </button>
              </>
            )}
            {!draft.original && !draft.unsaved && 'Saved in this browser'}
          </span>
        </div>
        <div className="row">
          <FileButton label="Open a file" accept={PROBLEM_FILES} onFiles={opener.open} />
          <Button icon={Copy} label="Duplicate" onClick={() => duplicate(draft, title)} />
          <Button icon={Download} label="Download" onClick={() => downloadDraft(draft, title)} />
        </div>
      </div>
      {opener.error && <Notice warm>{opener.error}</Notice>}
      {draft.unsaved && (
        <Notice warm>This problem could not be saved. Download it to keep it. {draft.unsaved}</Notice>
      )}
      <div className="problem-layout">
        {isReady && side}
        <div className="stack">
          <ProblemViews {...{ draft, view, editor, focus }} reading={{ problem, errors, warnings }} />
          <editor.Try owner={id} problem={problem} onKeep={addSeed} />
        </div>
        {!isReady && side}
      </div>
    </main>
  );
}

function downloadDraft(draft: ProblemDraft, title: string): void {
  download(downloadName(draft, title), draft.text);
  for (const [name, table] of Object.entries(draft.tables ?? {})) download(name, table.slice());
}

/** The file's ending follows the text, since an edit in the form turns JSON into YAML. */
function downloadName({ fileName, text }: ProblemDraft, title: string): string {
  const ending = isJson(text) ? '.json' : '.yaml';
  if (fileName === null) return fileStem(title) + ending;
  return isJson(text) === /\.json$/i.test(fileName) ? fileName : fileName.replace(/\.\w+$/, '') + ending;
}

function duplicate({ text, companions, tables }: ProblemDraft, title: string): void {
  const name = `${title} (copy)`;
  const copy = mappingIn(text) ? edited(text, [{ path: ['name'], value: name }]) : `${text}\n`;
  void openDraft({ text: copy, name, companions, tables, view: 'form' });
}
