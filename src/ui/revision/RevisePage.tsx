import { Check, Pause } from 'lucide-react';
import { useDeferredValue, useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { decodeText } from '../../base/encoding';
import { namedCandidates } from '../../base/wording';
import { readProblem, type Finding } from '../../formats/documents/problem-file';
import type { Problem } from '../../problem/schema';
import { isValid } from '../../run/candidate';
import type { RevisionSummary } from '../../run/revision';
import type { RunState } from '../../run/state/state';
import { paretoStateOf } from '../../searches/pareto/state/state';
import { searchFor } from '../../searches/table';
import { inWorker } from '../../worker/spawn-engine';
import { goTo, hrefOf, useTitle } from '../app/route';
import { Button } from '../controls/Button';
import { FileButton } from '../controls/FileButton';
import { ErrorPage, Notice } from '../controls/Notice';
import { useTask } from '../controls/hooks/use-task';
import { discardDrafts } from '../drafts/store';
import { typedAtRisk, useTyped } from '../manual/typed';
import { Findings } from '../problem/Findings';
import { ProblemViews } from '../problem/ProblemViews';
import { changeDraft, differsFromOriginal, useDrafts, type ProblemDraft } from '../problem/draft';
import '../problem/problem.css';
import { WithRun } from '../run/WithRun';
import { useEditor } from '../searches';
import { pauseRun, reviseRun } from '../session/commands';
import { useSession } from '../session/store';
import { RevisionDetails } from './RevisionList';
import { draftIdOf, draftRevision } from './draft';

/** A preview starts a worker, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 250;

/** Edits the problem of a run, beside a preview of what that would do to its results. */
export default function RevisePage({ id }: { id: string }): ReactNode {
  useTitle('Edit the problem');
  return <WithRun id={id}>{(state) => <Drafted state={state} />}</WithRun>;
}

function Drafted({ state }: { state: RunState }): ReactNode {
  const draft = useDrafts((drafts) => drafts[draftIdOf(state)]);
  const isPrompt = state.problem.original !== undefined;
  useEffect(() => {
    if (!draft && !isPrompt) void draftRevision(state);
  }, [draft, state, isPrompt]);
  const back = <a href={hrefOf({ page: 'run', id: state.id })}>Back to the run</a>;
  if (isPrompt)
    return <ErrorPage action={back}>The problem of a prompt run can&apos;t be revised.</ErrorPage>;
  return draft && <Editor state={state} draft={draft} />;
}

function NoHeading(): ReactNode {
  return null;
}

/** The form marks each new parameter that lacks a default, since that field is folded away otherwise. */
function missingDefaults(state: RunState, problem: Problem | null): Finding[] {
  if (!problem || !state.candidates.some(isValid)) return [];
  const known = { ...state.problem.parameters, ...paretoStateOf(state).heldValues };
  return Object.entries(problem.parameters)
    .filter(([name, one]) => !Object.hasOwn(known, name) && one.default === undefined && !one.when)
    .map(([name]) => ({
      path: ['parameters', name, 'default'],
      message: 'give the value that it had until now',
      line: 1,
    }));
}

function Editor({ state, draft }: { state: RunState; draft: ProblemDraft }): ReactNode {
  // The assistants write a whole new problem, which is no revision.
  const editor = { ...useEditor('pareto'), FormHeading: NoHeading };
  const text = useDeferredValue(draft.text);
  const reading = useMemo(() => readProblem(text, { name: draft.name }), [text, draft.name]);
  const [focus, setFocus] = useState<{ line: number } | null>(null);
  const open = async ([file]: readonly File[]): Promise<void> => {
    if (file) changeDraft(draft.id, { text: decodeText(new Uint8Array(await file.arrayBuffer())) });
  };
  const show = (line: number): void => {
    changeDraft(draft.id, { view: 'text' });
    setFocus({ line });
  };
  const view = draft.view === 'overview' && !reading.problem ? 'text' : draft.view;
  const hints = view === 'form' ? missingDefaults(state, reading.problem) : [];
  return (
    <main className="page narrow stack">
      <div className="row apart">
        <div className="row">
          <h1>Edit the problem</h1>
          <span className="faint">{state.problem.name}</span>
        </div>
        <div className="row">
          {differsFromOriginal(draft) && (
            <Button
              variant="quiet"
              label="Discard the edits"
              onClick={() => changeDraft(draft.id, { ...draft.original })}
            />
          )}
          <FileButton label="Open a file" accept=".yaml,.yml,.json" onFiles={(files) => void open(files)} />
          <Button label="Back to the run" onClick={() => goTo({ page: 'run', id: state.id })} />
        </div>
      </div>
      <div className="problem-layout">
        <div className="stack problem-side">
          <Preview state={state} problem={reading.problem} />
          <Findings errors={reading.errors} warnings={reading.warnings} onShow={show} />
        </div>
        <div className="stack">
          <ProblemViews
            {...{ draft, view, editor, focus }}
            reading={{ ...reading, warnings: [...reading.warnings, ...hints] }}
          />
          <editor.Try owner={draft.id} problem={reading.problem} />
        </div>
      </div>
    </main>
  );
}

function objectionToLosing(ids: readonly number[]): string | null {
  if (ids.length === 0) return null;
  return `This revision could lose what you typed for ${namedCandidates(ids)}. Go back to the run, and enter or clear that first. Your edits here are kept.`;
}

function Preview({ state, problem }: { state: RunState; problem: Problem | null }): ReactNode {
  const { id, stop, settings } = state;
  const preview = useTask<{ problem: Problem; summary: RevisionSummary | null }>();
  const refusal = useSession(id, (session) => session.error);
  const typed = useTyped(id);
  const [applying, setApplying] = useState(false);
  const stoppedAt = stop && state.seq;
  const plan = useEffectEvent((revised: Problem) =>
    preview.start(async (signal) => ({
      problem: revised,
      summary: await inWorker((engine) => engine.previewRevision(id, revised), signal),
    })),
  );
  useEffect(() => {
    const timer = setTimeout(() => problem && plan(problem), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [problem, stoppedAt]);

  const { result, busy } = preview;
  const objection =
    problem &&
    (preview.error ??
      searchFor(problem).objectionToSettings(settings, problem) ??
      objectionToLosing(typedAtRisk(state, typed, problem)));
  const ready =
    problem !== null && result?.problem === problem && result.summary !== null && !objection && stop !== null;
  const apply = async (revised: Problem): Promise<void> => {
    setApplying(true);
    if (await reviseRun(id, revised)) {
      goTo({ page: 'run', id });
      await discardDrafts(draftIdOf(state));
    } else setApplying(false);
  };
  return (
    <section className="card padded stack" aria-label="Revision" aria-busy={busy}>
      <h2>Revision</h2>
      {!problem ? (
        <p className="faint">Mend the errors to see what the revision would do.</p>
      ) : objection ? (
        <Notice warm>{objection}</Notice>
      ) : result?.summary ? (
        <RevisionDetails summary={result.summary} />
      ) : (
        <p className="faint">
          {result
            ? 'Nothing has changed yet. Widen or narrow a range, or add or remove a parameter, a choice, a constraint or an objective. What becomes of the results is shown here first.'
            : 'Working out what becomes of the results…'}
        </p>
      )}
      {refusal && <Notice warm>{refusal}</Notice>}
      {stop ? (
        <Button
          variant="primary large"
          icon={Check}
          label="Revise the problem"
          disabled={!ready || applying}
          onClick={() => problem && void apply(problem)}
        />
      ) : (
        <Button
          variant="large"
          icon={Pause}
          label="Pause the run to revise it"
          onClick={() => pauseRun(id)}
        />
      )}
      <p className="faint">
        Nothing is measured until you continue the run, and earlier generations stay as they were.
      </p>
    </section>
  );
}
