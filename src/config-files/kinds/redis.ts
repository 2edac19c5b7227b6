import { placeOf, type ConfigKind } from '../kind';
import { backslashQuoted, isPrintable, withoutQuotes } from '../quotes';
import { sizeScale } from '../units';

/** Redis has no comments after a value, but other files of this shape do. */
const LINE =
  /^[ \t]*(?<key>[a-z][\w.-]*)[ \t]+(?<value>(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\S|[ \t]+(?=\S)(?!#\s))+)/dgim;
const SIZES = /^maxmemory|^repl.backlog|^auto.aof|^client.*limit|^proto.max|^active.defrag|bytes$/;

/** A line of `name value` for each setting, as Redis, Valkey and many other servers have it. */
export const redis: ConfigKind = {
  label: 'Redis, or "name value"',
  fileName: 'redis.conf',
  fileNames: /^(?:redis|valkey|sentinel).*\.conf$/,
  recognises: ({ firstLine }) => /^[a-z][\w.-]*\s+\S/i.test(firstLine),
  places: (text) => [...text.matchAll(LINE)].map((match) => placeOf(match, [match.groups?.key ?? ''])),
  unquote: (written) => withoutQuotes(written, '"'),
  quote(text, old) {
    // A setting such as `save 900 1` takes several words.
    const bare = old.text.includes(' ') ? /^[^\s"'\\#]+(?: [^\s"'\\#]+)*$/ : /^[^\s"'\\#]+$/;
    if (old.quote === '' && bare.test(text) && isPrintable(text)) return text;
    const fitsSingle = old.quote === "'" && isPrintable(text) && !/['\\]/.test(text);
    return fitsSingle ? `'${text}'` : backslashQuoted(text, '"');
  },
  switches: ['yes', 'no'],
  separator: ' ',
  units: [
    { ...sizeScale(['', 'kb', 'mb', 'gb']), settings: SIZES },
    { ...sizeScale(['', 'k', 'm', 'g'], 1000), settings: SIZES },
  ],
};
