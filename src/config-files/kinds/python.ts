import { isJsonList } from '../../base/json';
import type { ConfigKind, KeyPath, Place } from '../kind';
import { literalOf } from '../literal';
import { numeralIn } from '../numbers';
import { doubleQuoted, withoutQuotes } from '../quotes';
import { spanOf, splitAt, tokensIn, type Token } from '../tokens';

const TOKEN =
  /#.*|\\\n|[rbfuRBFU]{0,2}(?:"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*')|[\d.]+[eE][-+]\d+|[\p{L}\d_.]+|[-+*/%&|^<>!=:@]=|[^ \t]/gu;
/** The tokens of a value that is spelt out, or computed from numbers alone as in `4 * 1024`. */
const CONSTANT = /^(?:[\d([{*/+<-]|\.\d|\w{0,2}["']|(?:True|False|None)$)/;

/** A script or a module of settings: its assignments, dicts, keyword arguments and the defaults of argparse. */
export const python: ConfigKind = {
  label: 'Python',
  fileName: 'config.py',
  fileNames: /\.py$/,
  recognises({ body, firstLine, hasSections }) {
    if (/^(?:import [\w.]+(?:$|,| as )|from [\w.]+ import |class \w+[(:]|def \w+\()/m.test(body)) return true;
    const hasBareWord = /^[\w.-]+ *= *(?!(?:True|False|None)\b)(?:[a-z/][\w./-]*|\d+[a-z]+) *(?:#.*)?$/im;
    return (
      !hasSections &&
      /^(?:[\w.]+(?:: *\S+)? *=|\{|"""|''')/.test(firstLine) &&
      /[=:] *(?:True|False|None)\b|^\w+ *= *(?:dict)?\(|^\w+: *\S+ *=|^\w+ *= *\{\s*["'][^"'\n]*["']:/m.test(
        body,
      ) &&
      !hasBareWord.test(body)
    );
  },
  places(text) {
    let scopes: { name: string; column: number }[] = [];
    return splitAt(tokensIn(text, TOKEN), '\n').flatMap((line) => {
      const { start } = spanOf(line);
      const column = start - text.lastIndexOf('\n', start) - 1;
      scopes = scopes.filter((scope) => scope.column < column);
      if (/^(?:class|def)$/.test(line[0]?.text ?? '')) scopes.push({ name: line[1]?.text ?? '', column });
      const path = scopes.map(({ name }) => name);
      return splitAt(line, ';').flatMap(
        (statement) => assignmentIn(statement, path) ?? inside(statement, path),
      );
    });
  },
  unquote(written) {
    const prefix = /^[ru]?(?=["'])/i.exec(written)?.[0];
    if (prefix === undefined)
      return /^(?:True|False)$/.test(written) || numeralIn(written) ? { text: written, quote: '' } : null;
    const quoted = written.slice(prefix.length);
    const unquoted = withoutQuotes(quoted, /r/i.test(prefix) ? '' : undefined);
    return unquoted.quote === '' || /^(?:"""|''')/.test(quoted) ? null : unquoted;
  },
  quote(text, { quote }) {
    if (quote !== "'") return doubleQuoted(text);
    return `'${doubleQuoted(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  },
  switches: ['True', 'False'],
  structure(value, old) {
    const literal = literalOf(value, old, { kind: python, none: 'None', colon: ': ' });
    if (!old.startsWith('(') || !isJsonList(value)) return literal;
    return `(${literal.slice(1, -1)}${value.length === 1 ? ',' : ''})`;
  },
};

/** The places in `name = value`, `name: type = value` or `name["key"] = value`. Undefined for any other tokens. */
function assignmentIn(tokens: readonly Token[], path: KeyPath): Place[] | undefined {
  const at = tokens.findIndex(({ text }) => text === '=');
  const [name, next] = tokens;
  if (at < 1 || !name || !/^[=:[]$/.test(next?.text ?? '') || /^(?:else|try|finally)$/.test(name.text))
    return undefined;
  const subscripts = next?.inside
    ? tokens.slice(1, at).flatMap(({ inside: keys = [] }) => keys.map(keyOf))
    : [];
  return valueIn(tokens.slice(at + 1), [...path, ...name.text.split('.'), ...subscripts]);
}

function keyOf({ text }: Token): string {
  return python.unquote(text)?.text ?? text;
}

function valueIn(tokens: readonly Token[], path: KeyPath): Place[] {
  const isConstant = tokens.length > 0 && tokens.every(({ text }) => CONSTANT.test(text));
  return [...(isConstant ? [{ path, ...spanOf(tokens) }] : []), ...inside(tokens, path, true)];
}

/** The places between the brackets among the tokens. Items without a name count only in a setting's value. */
function inside(tokens: readonly Token[], outer: KeyPath, isValue = false): Place[] {
  return tokens.flatMap(({ text: bracket, inside: held = [] }, at) => {
    const callee = /^[\w.]+$/.exec(tokens[at - 1]?.text ?? '')?.[0] ?? '';
    const items = splitAt(held, ',');
    if (callee.endsWith('add_argument')) return flagsDefaultIn(items);
    if (isValue && /(?:^|\.)[fF]ield$/.test(callee)) return defaultIn(items, outer);
    if (callee !== '' && bracket === '[') return [];
    const path = isValue || callee === '' || callee === outer.at(-1) ? outer : [...outer, callee];
    return items.flatMap((item, index) => {
      const [key, colon, ...value] = item;
      if (key && bracket === '{' && colon?.text === ':') return valueIn(value, [...path, keyOf(key)]);
      const isVariablesName = index === 0 && /(?:getenv|environ\.get)$/.test(callee);
      return (
        assignmentIn(item, path) ??
        (isValue && !isVariablesName ? valueIn(item, [...path, index]) : inside(item, path))
      );
    });
  });
}

/** The place of the default in `add_argument("--name", default=…)`. */
function flagsDefaultIn(items: readonly Token[][]): Place[] {
  const flag = items.flatMap(([first]) => (first ? keyOf(first) : [])).find((name) => name.startsWith('--'));
  return flag === undefined ? [] : defaultIn(items, [flag.slice(2)]);
}

/** The place of the argument `default`, which stands for the setting itself, as in a dataclass's `field(default=…)`. */
function defaultIn(items: readonly Token[][], path: KeyPath): Place[] {
  const given = items.find(([name]) => name?.text === 'default');
  return given ? valueIn(given.slice(2), path) : [];
}
