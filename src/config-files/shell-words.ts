import type { Unquoted } from './kind';

/** The pattern of one word of a shell, with any quotes and substitutions in it. */
export const SHELL_WORD = String.raw`(?:"(?:\\[^]|[^"\\])*"|'[^']*'|\$\([^()\n]*\)|\\.|[^\s"'\\;&|<>()])+`;

export function unquoteWord(written: string): Unquoted {
  const text = written.replace(
    /"((?:\\[^]|[^"\\])*)"|'([^']*)'|\\(.)/g,
    (_, double?: string, single?: string, escaped?: string) =>
      double?.replace(/\\([$`"\\])/g, '$1') ?? single ?? escaped ?? '',
  );
  return { text, quote: /^["']/.exec(written)?.[0] ?? '' };
}

/**
 * A text that a shell neither splits nor runs. Readers of `.env` files know few of the shell's escapes, so quotes
 * that need none are chosen where there are any.
 */
export function quoteWord(text: string, { quote }: Unquoted, preferred = '"'): string {
  if (text.includes('\0')) throw new Error('a shell cannot hold the null character');
  if (quote === '' && /^[\p{L}\d_.+/:@,%=-]+$/u.test(text)) return text;
  const fitsDouble = !/["$`\\!]/.test(text);
  if (fitsDouble && ((quote || preferred) === '"' || text.includes("'"))) return `"${text}"`;
  return `'${text.replaceAll("'", "'\\''")}'`;
}
