import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../Button';

interface Props {
  readonly label: string;
  readonly text: string;
  readonly variant?: string;
}

/** A page on plain HTTP has no clipboard, so it gets no button. */
export function CopyButton({ label, text, variant = 'quiet small' }: Props): ReactNode {
  const [copied, setCopied] = useState<string | null>(null);
  if (!isSecureContext) return null;
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(text));
  const done = copied === text;
  return (
    <Button variant={variant} icon={done ? Check : Copy} label={done ? 'Copied' : label} onClick={copy} />
  );
}
