/** A command line as its words. Quotes and a placeholder's braces hold a word together, and nothing else has a meaning. */
export function splitWords(line: string): string[] {
  const words = line.match(/(?:\{\{[^{}]*\}\}|"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/(\{\{[^{}]*\}\})|"([^"]*)"|'([^']*)'/g, '$1$2$3'));
}

export function joinWords(words: readonly string[]): string {
  const quoted = (word: string): string =>
    word.includes('"') ? `'${word.replaceAll("'", `'"'"'`)}'` : `"${word}"`;
  // Braces that a word leaves open would swallow the words after it.
  const isPlain = (word: string): boolean => /^(?:\{\{[^{}"']*\}\}|(?!\{\{)[^\s"'])+$/.test(word);
  return words.map((word) => (isPlain(word) ? word : quoted(word))).join(' ');
}
