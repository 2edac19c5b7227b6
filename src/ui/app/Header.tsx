import { Moon, Plug, Sparkles, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { editConnection, isUsable, useConnection } from '../connection/store';
import { Button } from '../controls/Button';
import { hrefOf } from './route';
import { toggleTheme, useTheme } from './theme';

export function Header(): ReactNode {
  const dark = useTheme() === 'dark';
  const connection = useConnection((store) => store.connection);
  const usable = isUsable(connection);
  const label = usable ? connection.model : 'Connect a model';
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
        icon={usable ? Sparkles : Plug}
        label={label}
        onClick={() => editConnection()}
      />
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
