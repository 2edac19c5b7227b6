import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where the program keeps what belongs to this user and machine. */
export function stateFolder(name: 'artifacts' | 'trusted' | 'exports'): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const base = [XDG_STATE_HOME, LOCALAPPDATA].find(Boolean) ?? join(homedir(), '.local', 'state');
  return join(base, 'paretoscope', name);
}
