import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';

interface Props {
  readonly title: string;
  readonly description: string;
  readonly wide?: boolean;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

export function Modal({ title, description, wide, onClose, children }: Props): ReactNode {
  // Radix gives the focus back only to a trigger of its own.
  const [opener] = useState(() => document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={wide ? 'scrim wide' : 'scrim'}>
          <Dialog.Content
            className="card dialog stack"
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <div className="stack tight">
              <div className="row apart">
                <Dialog.Title>{title}</Dialog.Title>
                <Dialog.Close className="button quiet small" aria-label="Close">
                  <X />
                </Dialog.Close>
              </div>
              <Dialog.Description className="soft">{description}</Dialog.Description>
            </div>
            {children}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
