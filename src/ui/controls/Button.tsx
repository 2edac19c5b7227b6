import type { LucideIcon } from 'lucide-react';
import type { ButtonHTMLAttributes, ReactNode } from 'react';

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Classes besides `button`, such as "quiet small". */
  readonly variant?: string;
}

export function Button({ label, icon: Icon, variant = '', ...button }: Props): ReactNode {
  return (
    <button className={`button ${variant}`} {...button}>
      {Icon && <Icon />}
      <span>{label}</span>
    </button>
  );
}
