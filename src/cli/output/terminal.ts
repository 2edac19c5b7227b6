import { shorten } from '../../base/wording';

const ERASE_LINE = '\r\x1b[K';
let showsStatus = false;

/** Users' and models' text must not move the cursor or retitle the window. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** Progress and errors go to standard error, which keeps standard output for the result. */
export function say(line: string): void {
  showStatus('');
  process.stderr.write(`${printable(line)}\n`);
}

export function isTerminal(): boolean {
  return process.stderr.isTTY && process.env.TERM !== 'dumb';
}

/** Shows a line on a terminal in place of the last such line. An empty one only erases that. */
export function showStatus(line: string): void {
  if (!showsStatus && line === '') return;
  // A line that wraps can't be erased.
  const fitted = shorten(printable(line), (process.stderr.columns || 80) - 1);
  process.stderr.write((showsStatus ? ERASE_LINE : '') + fitted);
  showsStatus = line !== '';
}

/** A word of a command that the user may paste into a shell. */
export function asArgument(word: string): string {
  if (/^[\p{L}\d_./:@+=-]+$/u.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
