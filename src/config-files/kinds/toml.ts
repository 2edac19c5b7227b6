import type { ConfigKind, KeyPath, Place } from '../kind';
import { literalOf } from '../literal';
import { doubleQuoted, isPrintable, withoutQuotes } from '../quotes';
import { spanOf, splitAt, tokensIn, type Token } from '../tokens';

const TOKEN =
  /#.*|"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[^\s#"'=,[\]{}]+|[^ \t]/g;
/** An assignment whose value TOML would refuse, such as a word without quotes. */
const OTHER_VALUE =
  /^[ \t]*[\w."-]+[ \t]*=(?![ \t]*(?:["'[{]|(?:true|false|[-+]?(?:inf|nan|0x\w+|\d[\d_.:eETZ+-]*))[ \t]*(?:#|$)))/m;

export const toml: ConfigKind = {
  label: 'TOML',
  fileName: 'config.toml',
  fileNames: /\.toml$/,
  recognises({ text, body, firstLine }) {
    const outsideTexts = body.replace(/("""|''')[^]*?\1/g, '""');
    const isIni = /^[ \t]*(?:;|\[[\w.]+ +\w|[\w.-]+[ \t]*:)/m.test(outsideTexts) || /^;/m.test(text);
    return /^(?:\[|[\w."-]+\s*=)/.test(firstLine) && !isIni && !OTHER_VALUE.test(outsideTexts);
  },
  places(text) {
    const counts = new Map<string, number>();
    let table: KeyPath = [];
    return splitAt(tokensIn(text, TOKEN), '\n').flatMap((line) => {
      const heading = line[0]?.inside;
      if (!heading) return pairIn(line, table);
      const repeated = heading[0]?.inside;
      table = keysIn(repeated ?? heading);
      if (repeated) {
        const index = counts.get(table.join('.')) ?? 0;
        counts.set(table.join('.'), index + 1);
        table = [...table, index];
      }
      return [];
    });
  },
  unquote: (written) => (/^(?:[[{]|"""|''')/.test(written) ? null : withoutQuotes(written, '"')),
  quote: (text, { quote }) =>
    quote === "'" && isPrintable(text) && !text.includes("'") ? `'${text}'` : doubleQuoted(text),
  switches: ['true', 'false'],
  structure: (value, old) => literalOf(value, old, { kind: toml, colon: ' = ' }),
};

function keysIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ text }) =>
    /^["']/.test(text) ? text.slice(1, -1) : text.split('.').filter((key) => key !== ''),
  );
}

function pairIn(tokens: readonly Token[], path: KeyPath): Place[] {
  const at = tokens.findIndex(({ text }) => text === '=');
  return at < 1 ? [] : valueIn(tokens.slice(at + 1), [...path, ...keysIn(tokens.slice(0, at))]);
}

function valueIn(tokens: readonly Token[], path: KeyPath): Place[] {
  const [first] = tokens;
  if (!first) return [];
  const inner = splitAt(first.inside ?? [], ',').flatMap((item, index) =>
    first.text === '{' ? pairIn(item, path) : valueIn(item, [...path, index]),
  );
  return [{ path, ...spanOf(tokens) }, ...inner];
}
