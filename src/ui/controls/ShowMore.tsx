import { useState, type ReactNode } from 'react';

interface Props<Item> {
  readonly items: readonly Item[];
  /** How many are shown at first. Each click on the link shows four times as many. */
  readonly first: number;
  /** The link's text, given how many items are hidden. */
  readonly label: (hidden: number) => string;
  /** The link is an item of a list. */
  readonly inList?: boolean;
  readonly children: (item: Item) => ReactNode;
}

/** The first items of a list that may be long, and a link that shows more. */
export function ShowMore<Item>({ items, first, label, inList, children }: Props<Item>): ReactNode {
  const [shown, setShown] = useState(first);
  const link = (
    <button className="link" onClick={() => setShown(shown * 4)}>
      {label(items.length - shown)}
    </button>
  );
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (inList ? <li>{link}</li> : link)}
    </>
  );
}
