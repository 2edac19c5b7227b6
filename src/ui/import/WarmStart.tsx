import { History, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../base/wording';
import { FileButton } from '../controls/FileButton';
import { Notice } from '../controls/Notice';
import { Notes } from '../controls/text/Notes';
import { useTask } from '../controls/hooks/use-task';
import { ReadingOptions } from './ReadingOptions';
import { StudyPicker } from './StudyPicker';
import { TrialGaps } from './TrialGaps';
import type { PastTrials } from './past-trials';
import { sourceOf, TABLE_FILES } from './source';
import type { AttachedTrials } from './use-past-trials';
import './import.css';

/** The past trials that a new run takes in before it proposes anything. */
export function WarmStart({ pastTrials, matched, answers, attach, answer }: AttachedTrials): ReactNode {
  const { start, error } = useTask();
  const [removed, setRemoved] = useState<PastTrials>();
  if (pastTrials === null) return null;
  if (!pastTrials) {
    const open = ([file]: File[]): void =>
      file &&
      start(async () => {
        attach(await sourceOf(file));
        answer(undefined);
      });
    return (
      <div className="stack tight warm-start">
        <FileButton small label="Start from past trials" accept={TABLE_FILES} onFiles={open} icon={History} />
        {error && <Notice warm>{error}</Notice>}
        {removed && (
          <p className="faint">
            The trials from {removed.source} are left out.{' '}
            <button type="button" className="link" onClick={() => attach(removed)}>
              Bring them back
            </button>
          </p>
        )}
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
          onClick={() => {
            setRemoved(pastTrials);
            attach(undefined);
          }}
        >
          <X />
        </button>
      </div>
      {'input' in pastTrials ? (
        <>
          <StudyPicker source={pastTrials} onChange={attach} />
          <ReadingOptions
            options={pastTrials.options}
            error={matched?.error}
            notes={matched?.notes ?? []}
            questions={matched?.questions}
            onChange={(options) => attach({ ...pastTrials, options })}
          />
        </>
      ) : (
        <>
          {matched?.error && <Notice warm>{matched.error.message}</Notice>}
          <Notes notes={matched?.notes ?? []} />
        </>
      )}
      <TrialGaps gaps={matched?.gaps ?? []} answers={answers} onChange={answer} />
    </div>
  );
}
