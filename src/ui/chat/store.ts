import { create } from 'zustand';
import { closeConnectionDialog } from '../connection/store';

/** Whether the dialog that offers a chat in place of a key is open. */
export const useChatDialog = create<boolean>(() => false);

export function offerChat(): void {
  closeConnectionDialog();
  useChatDialog.setState(true, true);
}

export function closeChatDialog(): void {
  useChatDialog.setState(false, true);
}
