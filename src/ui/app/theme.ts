import { create } from 'zustand';
import { readPreference, writePreference } from './preferences';

type Theme = 'light' | 'dark';

const system = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (system.matches ? 'dark' : 'light');

export const useTheme = create<Theme>(() => 'light');

function show(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

function showPreferred(): void {
  const { theme } = readPreference('theme');
  show(theme === 'light' || theme === 'dark' ? theme : systemTheme());
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark';
  writePreference('theme', theme === systemTheme() ? null : { theme });
  show(theme);
}

system.addEventListener('change', showPreferred);
showPreferred();
