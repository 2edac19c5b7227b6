import { FolderOpen, type LucideIcon } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button } from './Button';

interface Props {
  readonly label: string;
  readonly accept: string;
  readonly small?: boolean;
  readonly onFiles: (files: File[]) => void;
  readonly icon?: LucideIcon;
}

export function FileButton({ label, accept, small, onFiles, icon = FolderOpen }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const choose = (): void => input.current?.click();
  return (
    <>
      <Button type="button" variant={small ? 'small' : ''} icon={icon} label={label} onClick={choose} />
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={accept}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again, after mending it, would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}
