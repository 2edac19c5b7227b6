/** The keyword argument for one of the library's options. `async` is a keyword in Python. */
export function pythonName(option: string): string {
  return option === 'async'
    ? 'asynchronous'
    : option.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** A message of the library, with the names that a Python program gives to its options. */
export function inPythonTerms(message: string, logPath: string | null): string {
  return message
    .replaceAll('set options.revise', 'pass revise=True')
    .replace(/\boptions\.([\w.]*\w)/g, (_, option: string) =>
      option === 'resume' ? (logPath ?? 'log') : pythonName(option),
    );
}
