import type { ReactNode } from 'react';

interface Props {
  readonly title: string;
  readonly hint?: ReactNode;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

/** A card with a heading. */
export function Panel({ title, hint, tools, children }: Props): ReactNode {
  return (
    <section className="card padded stack panel" aria-label={title}>
      <div className="row apart">
        <div className="panel-title">
          <h2>{title}</h2>
          {hint && <p className="faint">{hint}</p>}
        </div>
        {tools && <div className="row">{tools}</div>}
      </div>
      {children}
    </section>
  );
}
