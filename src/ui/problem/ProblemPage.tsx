import { Download, FolderOpen } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { lazy, Suspense, useDeferredValue, useEffect, useMemo, useState, type ReactNode } from 'react';
import { readProblem, type Finding } from '../../formats/problem-file';
import { own } from '../../problem/json';
import type { Parsed } from '../../problem/parse';
import { messageOf } from '../../problem/wording';
import { hrefOf, useTitle } from '../app/route';
import { FileButton } from '../controls/FileButton';
import { Notice } from '../controls/Notice';
import { download, fileStem } from '../export/download';
import { StartPanel } from '../settings/StartPanel';
import { EXAMPLES } from '../start/examples';
import { draftFrom, setDraft, useDrafts, type ProblemDraft } from './draft';
import { Findings } from './Findings';
import { ProblemOverview, SimulatedBadge } from './ProblemOverview';
import { PROBLEM_FILES, useFileOpener } from './use-file-opener';
import './problem.css';

const ProblemEditor = lazy(() => import('./ProblemEditor'));

/** An example, or with null the user's own problem: look at it, edit it, and start a run. */
export default function ProblemPage({ example }: { example: string | null }): ReactNode {
  const key = example === null ? 'own' : `example/${example}`;
  const draft = useDrafts((drafts) => drafts[key]);
  const [error, setError] = useState<string | null>(null);
  useEffect(() => {
    if (draft || example === null) return;
    fetchExample(example).then(
      (text) => setDraft(key, draftFrom(text, `${example}.yaml`)),
      (cause: unknown) => setError(messageOf(cause)),
    );
  }, [draft, example, key]);

  if (draft) return <Workspace draft={draft} onChange={(change) => setDraft(key, { ...draft, ...change })} />;
  return (
    <main className="page narrow">
      {error && (
        <Notice warm action={<a href={hrefOf({ page: 'start' })}>Back to the start</a>}>
          The example could not be loaded: {error}
        </Notice>
      )}
    </main>
  );
}

async function fetchExample(id: string): Promise<string> {
  if (!EXAMPLES.some((example) => example.id === id)) throw new Error('there is none of that name.');
  const response = await fetch(`examples/${id}.yaml`);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return response.text();
}

function read(
  text: string,
  fileName: string | null,
  companions: ProblemDraft['companions'],
): Parsed<Finding> {
  return readProblem(text, {
    name: fileName?.replace(/\.\w+$/, ''),
    readFile(path) {
      const source = own(companions, path.split(/[/\\]/).at(-1) ?? path);
      if (source === undefined)
        throw new Error('open it together with the problem file, or put its text in "source"');
      return source;
    },
  });
}

function Workspace({
  draft,
  onChange,
}: {
  draft: ProblemDraft;
  onChange: (change: Partial<ProblemDraft>) => void;
}): ReactNode {
  const { fileName, companions } = draft;
  const text = useDeferredValue(draft.text);
  const { problem, errors, warnings } = useMemo(
    () => read(text, fileName, companions),
    [text, fileName, companions],
  );
  const [focus, setFocus] = useState<{ line: number } | null>(null);
  const { open, error } = useFileOpener();
  const title = problem?.name ?? fileName ?? 'Your problem';
  useTitle(title);

  return (
    <main className="page narrow stack">
      <div className="row apart">
        <div className="row">
          <h1>{title}</h1>
          {problem?.simulated && <SimulatedBadge />}
        </div>
        <div className="row">
          <FileButton label="Open a file" accept={PROBLEM_FILES} onFiles={open}>
            <FolderOpen />
          </FileButton>
          <button
            className="button"
            onClick={() => download(fileName ?? `${fileStem(title)}.yaml`, draft.text)}
          >
            <Download />
            Download
          </button>
        </div>
      </div>
      {error && <Notice warm>{error}</Notice>}
      <div className="problem-layout">
        <div className="stack problem-side">
          <StartPanel problem={text === draft.text ? problem : null} shown={problem} />
          <Findings
            errors={errors}
            warnings={warnings}
            onShow={(line) => {
              onChange({ view: 'text' });
              setFocus({ line });
            }}
          />
        </div>
        <Tabs.Root
          className="card"
          value={problem ? draft.view : 'text'}
          onValueChange={(view) => onChange({ view: view === 'text' ? view : 'overview' })}
        >
          <Tabs.List className="tabs" aria-label="Views of the problem">
            <Tabs.Trigger value="overview" disabled={!problem}>
              Overview
            </Tabs.Trigger>
            <Tabs.Trigger value="text">Edit the text</Tabs.Trigger>
          </Tabs.List>
          <Tabs.Content value="overview">{problem && <ProblemOverview problem={problem} />}</Tabs.Content>
          <Tabs.Content value="text" tabIndex={-1}>
            <Suspense fallback={<div className="editor" />}>
              <ProblemEditor
                text={draft.text}
                errors={errors}
                warnings={warnings}
                focus={focus}
                onChange={(edited) => onChange({ text: edited, view: 'text' })}
              />
            </Suspense>
          </Tabs.Content>
        </Tabs.Root>
      </div>
    </main>
  );
}
