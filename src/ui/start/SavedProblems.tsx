import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ProblemRecord } from '../../storage/database';
import { removeProblem, saveProblem } from '../../storage/problems';
import { hrefOf } from '../app/route';
import { Button } from '../controls/Button';
import { Notice } from '../controls/Notice';
import { formatTime } from '../controls/format';
import { discardDrafts } from '../drafts/store';
import { attempt } from '../runs/store';

const FIRST_SHOWN = 4;

interface Props {
  readonly problems: readonly ProblemRecord[];
  readonly onChange: () => void;
}

export function SavedProblems({ problems, onChange }: Props): ReactNode {
  const [all, setAll] = useState(false);
  const [removed, setRemoved] = useState<{ name: string; undo: () => Promise<void> } | null>(null);
  if (problems.length === 0 && !removed) return null;
  const remove = async (problem: ProblemRecord): Promise<void> => {
    await removeProblem(problem.id);
    const restoreDrafts = await discardDrafts(problem.id);
    const undo = async (): Promise<void> => {
      await saveProblem(problem);
      restoreDrafts();
      setRemoved(null);
      onChange();
    };
    setRemoved({ name: problem.name, undo });
    onChange();
  };
  return (
    <section className="stack" aria-labelledby="problems">
      <div className="row apart">
        <h2 id="problems">Your problems</h2>
        {!all && problems.length > FIRST_SHOWN && (
          <button className="link" onClick={() => setAll(true)}>
            All problems ({problems.length})
          </button>
        )}
      </div>
      {removed && (
        <Notice action={<Button variant="small" label="Undo" onClick={() => attempt(removed.undo())} />}>
          {removed.name} is deleted. Its runs are kept.
        </Notice>
      )}
      <ul className="card run-list" hidden={problems.length === 0}>
        {problems.slice(0, all ? undefined : FIRST_SHOWN).map((problem) => (
          <li key={problem.id}>
            <div className="run-name">
              <a href={hrefOf({ page: 'problem', id: problem.id })}>{problem.name}</a>
              <p className="faint">
                {[problem.fileName, formatTime(problem.updatedAt)].filter(Boolean).join(' · ')}
              </p>
            </div>
            <button
              className="button quiet run-action"
              aria-label={`Delete ${problem.name}`}
              onClick={() => attempt(remove(problem))}
            >
              <Trash2 />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
