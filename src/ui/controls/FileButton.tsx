import { useRef, type ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly accept: string;
  readonly small?: boolean;
  readonly onFiles: (files: File[]) => void;
  readonly children: ReactNode;
}

export function FileButton({ label, accept, small, onFiles, children }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className={small ? 'button small' : 'button'}
        onClick={() => input.current?.click()}
      >
        {children}
        {label}
      </button>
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
