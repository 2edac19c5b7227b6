import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';

/** A page on plain HTTP has no clipboard, and so no button. */
export function CopyButton({
  label,
  text,
  className = 'button quiet small',
}: {
  label: string;
  text: string;
  className?: string;
}): ReactNode {
  const [copied, setCopied] = useState<string | null>(null);
  if (!isSecureContext) return null;
  return (
    <button
      className={className}
      onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(text))}
    >
      {copied === text ? <Check /> : <Copy />}
      {copied === text ? 'Copied' : label}
    </button>
  );
}
