import type { ReactNode } from 'react';
import { asText, type Json } from '../../base/json';
import { ItemChips } from './ItemChips';
import { itemChanges } from './item-changes';

interface Props {
  readonly from: readonly Json[];
  readonly to: readonly Json[];
  readonly ordered: boolean;
}

const MOST_NAMED = 12;

/** Three cells of a table: the two lists with their differences marked, and those differences in words. */
export function ItemsDiff({ from, to, ordered }: Props): ReactNode {
  const { cameIn, left, moved } = itemChanges(from, to);
  const movedItems = moved.map(({ item }) => item);
  const lines = [
    ...moved.map((move) => `${asText(move.item)} moved from ${move.from} to ${move.to}`),
    ...cameIn.map((item) => `${asText(item)} came in`),
    ...left.map((item) => `${asText(item)} left`),
  ];
  return (
    <>
      <td className="items-cell">
        <ItemChips
          list={from}
          ordered={ordered}
          marked={[...left, ...movedItems]}
          tone={ordered ? 'accent' : 'warm'}
        />
      </td>
      <td className="items-cell">
        <ItemChips list={to} ordered={ordered} marked={[...cameIn, ...movedItems]} />
      </td>
      <td className="items-cell soft">
        {lines.slice(0, MOST_NAMED).map((line) => (
          <p key={line}>{line}</p>
        ))}
        {lines.length > MOST_NAMED && <p className="faint">and {lines.length - MOST_NAMED} more</p>}
      </td>
    </>
  );
}
