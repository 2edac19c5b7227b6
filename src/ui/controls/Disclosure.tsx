import { useLayoutEffect, useRef, type ReactNode } from 'react';

interface Props {
  readonly summary: string;
  /** It holds a value or an error that must be seen. That opens it, but only a person closes it. */
  readonly needed?: boolean;
  readonly className?: string;
  readonly children: ReactNode;
}

/** Options that stay folded away until they are needed. */
export function Disclosure({ summary, needed, className, children }: Props): ReactNode {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (needed && details.current) details.current.open = true;
  }, [needed]);
  return (
    <details ref={details} className={className}>
      <summary>{summary}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
