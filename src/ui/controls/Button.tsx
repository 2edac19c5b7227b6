import type { LucideIcon } from 'lucide-react';
import type { ButtonHTMLAttributes, ReactNode } from 'react';

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Classes besides `button`, such as "quiet small". */
  readonly variant?: string;
  /** Its work is under way. It ignores presses, but keeps the focus, which a disabled button would lose. */
  readonly busy?: boolean;
}

export function Button({ label, icon: Icon, variant = '', busy, onClick, ...button }: Props): ReactNode {
  return (
    <button
      className={`button ${variant}`}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...button}
    >
      {Icon && <Icon />}
      <span>{label}</span>
    </button>
  );
}
