import { Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { useAttachment } from '../drafts/use-draft';
import { changeDraft, type ProblemDraft } from './draft';
import { takeFrom, UNDO, type UndoHistory } from './undo';

export function UndoButtons({ draft }: { draft: ProblemDraft }): ReactNode {
  const [history] = useAttachment<UndoHistory>(draft.id, UNDO);
  const go = (direction: keyof UndoHistory): void => {
    const taken = history && takeFrom(history, direction, draft);
    if (taken) changeDraft(draft.id, taken, 'undo');
  };
  if (!history) return null;
  return (
    <div className="row undo-buttons">
      <Button
        variant="quiet small"
        icon={Undo2}
        label="Undo"
        disabled={history.undo.length === 0}
        onClick={() => go('undo')}
      />
      <button
        className="button quiet small"
        aria-label="Redo"
        title="Redo"
        disabled={history.redo.length === 0}
        onClick={() => go('redo')}
      >
        <Redo2 />
      </button>
    </div>
  );
}
