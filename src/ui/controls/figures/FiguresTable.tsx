import type { ReactNode } from 'react';

interface Props {
  readonly className?: string;
  /** The columns' headings. An empty one is for a column that needs none. */
  readonly header: readonly string[];
  /** The name under which the keyboard reaches the table to scroll it. */
  readonly label?: string;
  /** The rows. */
  readonly children: ReactNode;
}

/** A table of numbers that scrolls sideways where it is too wide. */
export function FiguresTable({ className = '', header, label, children }: Props): ReactNode {
  return (
    <div className="scroller" {...(label && { tabIndex: 0, role: 'group', 'aria-label': label })}>
      <table className={`plain-table figures ${className}`}>
        <thead>
          <tr>
            {header.map((name, index) =>
              name ? (
                <th key={index} scope="col">
                  {name}
                </th>
              ) : (
                <td key={index} />
              ),
            )}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
