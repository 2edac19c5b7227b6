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
