import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';

/** The second half of a double click on a dialog's opener lands beside the dialog, and must not close it. */
const DOUBLE_CLICK_MS = 500;

interface Props {
  readonly title: string;
  readonly description: string;
  readonly wide?: boolean;
  /** It holds work that would be lost, so Escape and a click beside it leave it open. */
  readonly holdsWork?: boolean;
  /** Given while the dialog holds a draft, which closing it keeps. */
  readonly onDiscard?: (() => void) | false;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

export function Modal({
  title,
  description,
  wide,
  holdsWork,
  onDiscard,
  onClose,
  children,
}: Props): ReactNode {
  // Radix gives the focus back only to a trigger of its own.
  const [opener] = useState(() => document.activeElement);
  const [openedAt] = useState(() => performance.now());
  const keepOpen = holdsWork ? (event: Event): void => event.preventDefault() : undefined;
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={wide ? 'scrim wide' : 'scrim'}>
          <Dialog.Content
            className="card dialog stack"
            onEscapeKeyDown={keepOpen}
            onInteractOutside={(event) =>
              (holdsWork === true || event.timeStamp - openedAt < DOUBLE_CLICK_MS) && event.preventDefault()
            }
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <div className="stack tight">
              <div className="row apart dialog-head">
                <Dialog.Title>{title}</Dialog.Title>
                <div className="row dialog-tools">
                  <Dialog.Close className="button quiet small" aria-label="Close">
                    <X />
                  </Dialog.Close>
                  {onDiscard && (
                    <button
                      className="button quiet small"
                      title="Closing keeps what you typed"
                      onClick={onDiscard}
                    >
                      Discard
                    </button>
                  )}
                </div>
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
