import type { ReactNode } from 'react';

/** Text that keeps its spacing. It takes the focus, so that the keyboard can scroll it. */
export function TextBlock({ text }: { text: ReactNode }): ReactNode {
  return (
    <pre className="block" tabIndex={0}>
      {text}
    </pre>
  );
}
