import type { ReactNode } from 'react';
import { Notice } from '../controls/Notice';

export function ServeHint(): ReactNode {
  return (
    <Notice>
      A page can&apos;t run a command by itself. Download the problem, put it beside your script, and open it
      with <code>paretoscope serve FILE</code>.
    </Notice>
  );
}
