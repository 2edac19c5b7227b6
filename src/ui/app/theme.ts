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

/** A theme is stored only while it differs from the system's, so that the page otherwise follows the system. */
export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark';
  writePreference('theme', theme === systemTheme() ? null : { theme });
  show(theme);
}

system.addEventListener('change', showPreferred);
showPreferred();
