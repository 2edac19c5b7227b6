import { History, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../base/wording';
import { FileButton } from '../controls/FileButton';
import { Notice } from '../controls/Notice';
import { useTask } from '../controls/hooks/use-task';
import { ReadingOptions } from './ReadingOptions';
import { StudyPicker } from './StudyPicker';
import type { MatchedTrials, PastTrials } from './past-trials';
import { sourceOf, TABLE_FILES } from './source';
import './import.css';

interface Props {
  readonly pastTrials: PastTrials | undefined;
  readonly matched: MatchedTrials | null | undefined;
  readonly onChange: (pastTrials: PastTrials | undefined) => void;
}

/** The past trials that a new run takes in before it proposes anything. */
export function WarmStart({ pastTrials, matched, onChange }: Props): ReactNode {
  const { start, error } = useTask();
  if (!pastTrials) {
    const open = ([file]: File[]): void => file && start(() => sourceOf(file).then(onChange));
    return (
      <div className="stack tight warm-start">
        <FileButton small label="Start from past trials" accept={TABLE_FILES} onFiles={open} icon={History} />
        {error && <Notice warm>{error}</Notice>}
      </div>
    );
  }
  const count = matched?.trials?.trials.length;
  return (
    <div className="stack tight" role="group" aria-label="Past trials">
      <div className="row apart past-trials">
        <p>
          {count === undefined ? 'Past trials' : counted(count, 'past trial')} from {pastTrials.source}
          <span className="faint"> · no budget is spent on them</span>
        </p>
        <button
          type="button"
          className="button quiet small"
          aria-label="Start without past trials"
          onClick={() => onChange(undefined)}
        >
          <X />
        </button>
      </div>
      {'input' in pastTrials ? (
        <>
          <StudyPicker source={pastTrials} onChange={onChange} />
          <ReadingOptions
            options={pastTrials.options}
            error={matched?.error}
            notes={matched?.notes ?? []}
            onChange={(options) => onChange({ ...pastTrials, options })}
          />
        </>
      ) : (
        matched?.error && <Notice warm>{matched.error.message}</Notice>
      )}
    </div>
  );
}
