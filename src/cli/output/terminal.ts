/** Users' and models' text must not move the cursor or retitle the window. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** Progress and errors go to standard error, which keeps standard output for the result. */
export function say(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** A word of a command that the user may paste into a shell. */
export function asArgument(word: string): string {
  if (/^[\p{L}\d_./:@+=-]+$/u.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
