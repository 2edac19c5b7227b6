import { Moon, Plug, Sparkles, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { editConnection, isUsable, useConnection } from '../connection/store';
import { hrefOf } from './route';
import { toggleTheme, useTheme } from './theme';

export function Header(): ReactNode {
  const dark = useTheme() === 'dark';
  const connection = useConnection((store) => store.connection);
  const usable = isUsable(connection);
  return (
    <header className="app-header">
      <a className="brand" href={hrefOf({ page: 'start' })}>
        <img src="icon.svg" alt="" width={22} height={22} />
        Paretoscope
      </a>
      <a className="button quiet runs-link" href={hrefOf({ page: 'runs' })}>
        Runs
      </a>
      <button className="button quiet" onClick={() => editConnection()}>
        {usable ? <Sparkles /> : <Plug />}
        <span>{usable ? connection.model : 'Connect a model'}</span>
      </button>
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
