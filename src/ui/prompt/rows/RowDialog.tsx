import type { ReactNode } from 'react';
import { create } from 'zustand';
import { isAmongExamples } from '../../../searches/prompt/examples/text';
import {
  exampleRowsOf,
  promptById,
  resultOn,
  rowById,
  type Evolution,
} from '../../../searches/prompt/state/state';
import { Modal } from '../../controls/Modal';
import { Notice } from '../../controls/Notice';
import { RowDetails } from './RowDetails';

export const PART_LABELS = { validation: 'Validation', train: 'Training', test: 'Test' } as const;

/** A row that is open, with the candidate whose result is shown and any that it is compared with. */
const useOpenRow = create<{ readonly row: string; readonly candidates: readonly number[] } | null>(
  () => null,
);

export function openRow(row: string, ...candidates: number[]): void {
  useOpenRow.setState({ row, candidates }, true);
}

export function closeRow(): void {
  useOpenRow.setState(null, true);
}

export function RowDialog({ evolution }: { evolution: Evolution }): ReactNode {
  const open = useOpenRow();
  if (!open) return null;
  const { problem } = evolution;
  const row = rowById(problem, open.row);
  return (
    <Modal wide title={`Row ${row.id}`} description={`${PART_LABELS[row.part]} row`} onClose={closeRow}>
      {open.candidates.map((id, index) => {
        const result = resultOn(evolution, id, row.id);
        const cached = result && result.iteration < promptById(evolution, open.candidates[0] ?? id).iteration;
        return (
          result && (
            <section key={id} className="stack tight tried-row" aria-label={`Candidate ${id}`}>
              <h2>
                {index > 0 ? 'Its parent, candidate' : 'Candidate'} {id}{' '}
                <span className="faint">
                  scored in iteration {result.iteration}
                  {cached && ', and from the cache since'}
                </span>
              </h2>
              {isAmongExamples(problem, exampleRowsOf(evolution, id), row) && (
                <Notice>
                  This row is among the candidate&apos;s examples, so that example was left out here.
                </Notice>
              )}
              <RowDetails {...{ problem, row, result }} />
            </section>
          )
        );
      })}
    </Modal>
  );
}
