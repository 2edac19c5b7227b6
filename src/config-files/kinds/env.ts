import { placeOf, type ConfigKind } from '../kind';
import { quoteWord, unquoteWord } from '../shell-words';

/** Unlike in a script, a value without quotes may hold spaces. */
const LINE =
  /^[ \t]*(?:export[ \t]+)?(?<key>[\w.-]+)[ \t]*=(?:[ \t]+(?=[^\s#]))?(?<value>(?:"(?:\\[^]|[^"\\])*"|'[^']*'|\\.)+(?!\S)|(?:\S|[ \t]+(?=[^\s#]))*)/dgm;

/** A file of environment variables, which a shell may source and a dotenv library may read. */
export const env: ConfigKind = {
  label: '.env',
  fileName: '.env',
  fileNames: /^\.env\b|\.env$/,
  recognises: ({ body, firstLine, hasSections }) =>
    !hasSections &&
    /^(?:export +)?\w+=/.test(firstLine) &&
    !/^(?:\w+ += |\w+\.[\w.-]+ *=|import \w|[a-z]\w*=(?:True|False|None)\b)/m.test(body),
  places: (text) => [...text.matchAll(LINE)].map((match) => placeOf(match, [match.groups?.key ?? ''])),
  unquote: (written) => (/^["']/.test(written) ? unquoteWord(written) : { text: written, quote: '' }),
  quote: (text, old) => quoteWord(text, old),
  switches: ['true', 'false'],
};
