import { placeOf, type ConfigKind } from '../kind';
import { unicodeEscape, withoutEscapes } from '../quotes';

/** Quotes and `#` are a part of a value, and a backslash at the end of a line continues it. */
const LINE =
  /^[ \t]*(?<key>(?![#!])(?:\\.|[^\s=:\\])+)(?:[ \t]*[=:]|[ \t])[ \t]*(?<value>(?:\\[^]|[^\\\n])*)/dgm;

/** Java's properties. */
export const properties: ConfigKind = {
  label: 'Java properties',
  fileName: 'config.properties',
  fileNames: /\.properties$|^spark-defaults\.conf$/,
  recognises: ({ body, hasSections }) =>
    !hasSections &&
    /^[\w.-]+(?: *=|:\S)|^[\w-]+\.[\w.-]+ +[^\s=-]/.test(body.replace(/^\S+\.(?:py|sh|exe) .*/, '')) &&
    /^[\w-]+\.[\w.-]+(?:=(?!["'])|:\S| +[^\s=-]| += *(?!true|false)[a-z/])/im.test(body),
  places: (text) =>
    [...text.matchAll(LINE)].map((match) => placeOf(match, [withoutEscapes(match.groups?.key ?? '')])),
  unquote: (written) => ({ text: withoutEscapes(written.replace(/\\\n[ \t]*/g, '')).trimEnd(), quote: '' }),
  // Java reads the file as Latin-1 or as UTF-8, and an escape means the same in both.
  quote: (text) =>
    text
      .replace(/[\\\n\r\t]/g, (mark) => JSON.stringify(mark).slice(1, -1))
      .replace(/^[ =:]/, '\\$&')
      .replace(/[^ -~]/g, unicodeEscape),
  switches: ['true', 'false'],
};
