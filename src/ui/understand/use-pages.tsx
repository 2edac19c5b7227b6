import { useState, type ReactNode } from 'react';
import { Select } from '../controls/Field';

/** Splits the parameters into even pages of at most `most`, and gives the one that is shown with its picker. */
export function usePages(
  label: string,
  count: number,
  most: number,
): { from: number; to: number; pager: ReactNode } {
  // The state is a parameter and not a page, so that it stays in view when the pages change in size.
  const [wanted, setWanted] = useState(0);
  const size = Math.ceil(count / Math.ceil(count / most)) || 1;
  const starts = Array.from({ length: Math.ceil(count / size) }, (_, page) => page * size);
  const from = starts.findLast((start) => start <= wanted) ?? 0;
  const nameOf = (start: number): string => {
    const end = Math.min(count, start + size);
    return `${end > start + 1 ? `Parameters ${start + 1} to` : 'Parameter'} ${end} of ${count}`;
  };
  const pager = starts.length > 1 && (
    <Select
      label={label}
      unseen
      value={String(from)}
      options={Object.fromEntries(starts.map((start) => [start, nameOf(start)]))}
      onChange={(key) => setWanted(Number(key))}
    />
  );
  return { from, to: from + size, pager };
}
