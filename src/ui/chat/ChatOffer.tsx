import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { closeConnectionDialog, NO_CONNECTION, saveConnection, useConnection } from '../connection/store';
import { Button } from '../controls/Button';
import { offerChat } from './store';

/** The way to a chat, and back from one, in the dialog that asks for a key. */
export function ChatOffer(): ReactNode {
  const chat = useConnection((store) => store.chat);
  const giveUp = (): void => {
    saveConnection('main', NO_CONNECTION);
    closeConnectionDialog();
  };
  return (
    <div className="notice">
      <div>
        {chat ? 'New runs ask your chat, by copy and paste.' : 'No key? You can copy and paste instead.'}
      </div>
      {chat ? (
        <Button variant="small" label="Stop using a chat" onClick={giveUp} />
      ) : (
        <Button variant="small" icon={MessageSquare} label="Use any chat" onClick={offerChat} />
      )}
    </div>
  );
}
