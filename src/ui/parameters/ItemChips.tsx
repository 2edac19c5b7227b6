import type { ReactNode } from 'react';
import { asText, type Json } from '../../base/json';
import './parameters.css';

interface Props {
  readonly list: readonly Json[];
  readonly ordered: boolean;
  /** The items that stand out, in the colour of a gain or of a loss. */
  readonly marked?: readonly Json[];
  readonly tone?: 'accent' | 'warm';
}

/** The value of a permutation, with each item's place, or of a subset. */
export function ItemChips({ list, ordered, marked = [], tone = 'accent' }: Props): ReactNode {
  if (list.length === 0) return <span className="faint">none</span>;
  const List = ordered ? 'ol' : 'ul';
  return (
    <List className="item-chips">
      {list.map((item, index) => (
        <li key={index} className={marked.includes(item) ? tone : undefined}>
          {ordered && (
            <span className="place" aria-hidden>
              {index + 1}
            </span>
          )}
          {asText(item)}
        </li>
      ))}
    </List>
  );
}
