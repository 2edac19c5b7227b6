import { ClipboardPaste, Sparkles } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DescribeDialog } from './DescribeDialog';
import { PasteConfigDialog } from './PasteConfigDialog';

/** Two quick ways to a first draft of the form. */
export function Assistants(): ReactNode {
  const [shown, setShown] = useState<'paste' | 'describe' | null>(null);
  const close = (): void => setShown(null);
  return (
    <div className="row">
      <button className="button small" onClick={() => setShown('paste')}>
        <ClipboardPaste />
        Paste a config
      </button>
      <button className="button small" onClick={() => setShown('describe')}>
        <Sparkles />
        Describe it in words
      </button>
      {shown === 'paste' && <PasteConfigDialog onClose={close} />}
      {shown === 'describe' && <DescribeDialog onClose={close} />}
    </div>
  );
}
