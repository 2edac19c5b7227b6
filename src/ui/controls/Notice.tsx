import type { ReactNode } from 'react';

interface Props {
  /** Something went wrong, and the person must act. */
  readonly warm?: boolean;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

export function Notice({ warm, action, children }: Props): ReactNode {
  return (
    <div className={warm ? 'notice warm' : 'notice'} role={warm ? 'alert' : 'status'}>
      <div>{children}</div>
      {action}
    </div>
  );
}

/** A page that has nothing to show but an error. */
export function ErrorPage(props: Omit<Props, 'warm'>): ReactNode {
  return (
    <main className="page narrow">
      <Notice warm {...props} />
    </main>
  );
}
