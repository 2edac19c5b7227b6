import { ArrowRight, Table2 } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { ProblemRecord } from '../../storage/database';
import { listProblems } from '../../storage/problems';
import { hrefOf, useTitle } from '../app/route';
import { Button } from '../controls/Button';
import { FileButton } from '../controls/FileButton';
import { Notice } from '../controls/Notice';
import { openDraft } from '../problem/draft';
import { PROBLEM_FILES, useFileOpener } from '../problem/use-file-opener';
import { useStoredRuns } from '../runs/store';
import { EXAMPLES, STARTERS } from '../searches';
import { RecentRuns } from './RecentRuns';
import { SavedProblems } from './SavedProblems';
import './start.css';
import type { Example } from './starter';

export function StartPage(): ReactNode {
  useTitle(null);
  const [problems, setProblems] = useState<readonly ProblemRecord[] | null>(null);
  const loadProblems = useCallback(() => void listProblems().then(setProblems, () => setProblems([])), []);
  useEffect(loadProblems, [loadProblems]);
  const loaded = useStoredRuns(({ runs }) => runs !== null) && problems !== null;
  const { open, busy, error } = useFileOpener();
  return (
    <main className="page narrow stack start">
      <div className="start-intro">
        <h1>Find the best trade-offs in few evaluations</h1>
        <p className="soft">
          Describe what you can tune and what you measure. Paretoscope proposes configs, learns from the ones
          that fail, and shows you the Pareto front as it moves. It runs in this tab, with a language model or
          without one.
        </p>
        <div className="row start-actions">
          {STARTERS.map(({ label, Icon, template }, index) => (
            <Button
              key={label}
              variant={index === 0 ? 'primary' : ''}
              icon={Icon}
              label={label}
              onClick={() => void openDraft({ text: template, view: 'form' })}
            />
          ))}
          <FileButton label="Open a file" accept={PROBLEM_FILES} onFiles={open} />
          <a className="button" href={hrefOf({ page: 'import' })}>
            <Table2 />
            Import past trials
          </a>
        </div>
      </div>
      {error && <Notice warm>{error}</Notice>}
      {busy && <Notice>Reading the file…</Notice>}
      <RecentRuns />
      <SavedProblems problems={problems ?? []} onChange={loadProblems} />
      {/* The examples stay hidden until the runs and problems have loaded, since those would push them down. */}
      <section
        className="stack"
        aria-labelledby="examples"
        style={{ visibility: loaded ? undefined : 'hidden' }}
      >
        <h2 id="examples">Examples</h2>
        <ul className="examples">
          {EXAMPLES.map((example) => (
            <ExampleCard key={example.id} example={example} />
          ))}
          <li className="card example own">
            <h3>A real compressor</h3>
            <p className="soft">Tune Brotli for size and speed. In the project&apos;s folder, run:</p>
            <pre className="block">npm start -- serve examples/compression/problem.yaml</pre>
          </li>
        </ul>
      </section>
    </main>
  );
}

function ExampleCard({ example }: { example: Example }): ReactNode {
  const { id, name, summary, objectives, shows, simulated, needsModel } = example;
  return (
    <li>
      <a className="card example" href={hrefOf({ page: 'example', id })}>
        <h3>
          {name}
          <ArrowRight />
        </h3>
        <p className="soft">{summary}</p>
        <p className="example-objectives">{objectives.join(' · ').replaceAll('_', ' ')}</p>
        <div className="row">
          <span className="badge accent">{shows}</span>
          {simulated && <span className="badge">Simulated</span>}
          {needsModel && <span className="badge">Needs a model</span>}
        </div>
      </a>
    </li>
  );
}
