import { MessageSquare, Moon, Plug, Sparkles, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { offerChat } from '../chat/store';
import { editConnection, isUsable, useConnection } from '../connection/store';
import { Button } from '../controls/Button';
import { hrefOf } from './route';
import { toggleTheme, useTheme } from './theme';

export function Header(): ReactNode {
  const dark = useTheme() === 'dark';
  const connection = useConnection((store) => store.connection);
  const usable = isUsable(connection);
  const chat = useConnection((store) => store.chat);
  const label = usable ? connection.model : chat ? 'Any chat' : 'Connect a model';
  return (
    <header className="app-header">
      <a className="brand" href={hrefOf({ page: 'start' })}>
        <img src="icon.svg" alt="" width={22} height={22} />
        Paretoscope
      </a>
      <a className="button quiet runs-link" href={hrefOf({ page: 'runs' })}>
        Runs
      </a>
      <Button
        variant="quiet"
        icon={usable ? Sparkles : chat ? MessageSquare : Plug}
        label={label}
        onClick={() => editConnection()}
      />
      {!connection && !chat && (
        <Button variant="quiet chat-offer" icon={MessageSquare} label="Use any chat" onClick={offerChat} />
      )}
      <button
        className="button quiet"
        aria-label={`Switch to the ${dark ? 'light' : 'dark'} theme`}
        onClick={toggleTheme}
      >
        {dark ? <Sun /> : <Moon />}
      </button>
    </header>
  );
}
