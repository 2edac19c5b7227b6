import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly text: string;
  readonly className?: string;
}

/** A page on plain HTTP has no clipboard, so it gets no button. */
export function CopyButton({ label, text, className = 'button quiet small' }: Props): ReactNode {
  const [copied, setCopied] = useState<string | null>(null);
  if (!isSecureContext) return null;
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <button className={className} onClick={copy}>
      {copied === text ? <Check /> : <Copy />}
      {copied === text ? 'Copied' : label}
    </button>
  );
}
