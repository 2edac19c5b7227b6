import type { ConfigKind, KeyPath, Place } from '../kind';
import { backslashQuoted, withoutQuotes } from '../quotes';
import { spanOf, tokensIn, type Token } from '../tokens';
import { sizeScale, timeScale } from '../units';

const TOKEN = /#.*|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|[;{}]|(?:\$\{\w+\}|[^\s;{}])+/g;

/** Directives that end with a semicolon, in blocks between braces. */
export const nginx: ConfigKind = {
  label: 'nginx',
  fileName: 'nginx.conf',
  fileNames: /^nginx.*\.conf$/,
  recognises: ({ body, firstLine }) =>
    /^[a-z_]\w*\s+(?:[^=\s][^#]*)?[;{}]\s*(?:#.*)?$/.test(firstLine) && body.includes(';'),
  places: (text) => placesIn(tokensIn(text, TOKEN), []),
  unquote: (written) => withoutQuotes(written),
  quote(text, old) {
    const bare = old.text.includes(' ') ? /^[^\s"'\\#;{}]+(?: [^\s"'\\#;{}]+)*$/ : /^[^\s"'\\#;{}]+$/;
    return old.quote === '' && bare.test(text) ? text : backslashQuoted(text, old.quote || '"');
  },
  switches: ['on', 'off'],
  separator: ' ',
  // An `m` is a megabyte in a size and a minute in a time.
  units: [
    { ...sizeScale(['', 'k', 'm', 'g']), settings: /size|buffer|rate|chunk/ },
    { ...timeScale(['ms', 's', 'm', 'h', 'd']), settings: /time|valid|expires|delay/ },
  ],
};

function placesIn(tokens: readonly Token[], path: KeyPath): Place[] {
  const blocks = new Map<string, number>();
  let words: Token[] = [];
  return tokens.flatMap((token) => {
    if (token.text !== ';' && !token.inside) {
      words.push(token);
      return [];
    }
    const [name, ...values] = words;
    words = [];
    if (!name) return [];
    if (!token.inside) return values.length > 0 ? { path: [...path, name.text], ...spanOf(values) } : [];
    const earlier = blocks.get(name.text) ?? 0;
    blocks.set(name.text, earlier + 1);
    return placesIn(token.inside, [...path, name.text, ...(earlier > 0 ? [earlier] : [])]);
  });
}
