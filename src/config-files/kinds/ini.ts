import { placeOf, type ConfigKind, type Place } from '../kind';
import { backslashQuoted, withoutQuotes } from '../quotes';

/** A value ends at a comment that follows a space, and goes on in the lines that are indented further. */
const LINE =
  /^(?<indent>[ \t]*)(?:\[(?<heading>[^\]\n]+)\]|(?<key>[^\s#;=:[][^=:\n]*)(?::?=|:)[ \t]*(?<value>(?:"(?:\\.|[^"\\\n])*"(?!\S)|'[^'\n]*'(?!\S)|(?:[^\s#;]|(?<=\S)[#;]|[ \t]+(?=[^\s#;]))*)(?:[ \t]*\n\k<indent>[ \t]+[^\s#;].*)*))/dgm;

/** INI as Python's configparser reads it by default. To that reader, quotes are a part of the value. */
export const ini: ConfigKind = {
  label: 'INI',
  fileName: 'config.ini',
  fileNames: /\.ini$/,
  recognises: ({ firstLine }) => /^(?:\[|[\p{L}\d_."-]+\s*=)/u.test(firstLine),
  places: (text) => placesInSections(text, LINE),
  unquote(written) {
    const unquoted = withoutQuotes(written, '');
    if (unquoted.quote !== '' || hasPlainPercent(written)) return unquoted;
    return { text: written.replaceAll('%%', '%').replace(/[ \t]*\n[ \t]+/g, '\n'), quote: '' };
  },
  quote(text, old, written = '') {
    if (old.quote !== '') {
      const quote = [old.quote, '"', "'"].find((mark) => !text.includes(mark));
      return quote && !/[\n\r]/.test(text) ? quote + text + quote : backslashQuoted(text, '"');
    }
    // Python counts some control characters as spaces.
    const spaced = text.replace(/[^\P{Cc}\n\r]/gu, ' ');
    if (/[^\S\n](?:\n|$)|(?:^|\n)[^\S\n]|\n(?:$|[#;])|\r/.test(spaced))
      throw new Error('INI loses the space around a line, and any further line that begins like a comment');
    const escaped = hasPlainPercent(written) ? text : text.replaceAll('%', '%%');
    return escaped.replaceAll('\n', '\n\t\t');
  },
  switches: ['true', 'false'],
};

/** Whether a value shows that its reader gives `%` no meaning. */
function hasPlainPercent(written: string): boolean {
  return /%(?!\()/.test(written.replaceAll('%%', ''));
}

/** The places that a pattern finds, which matches either a `heading`, or a `key` and its `value`. */
export function placesInSections(text: string, line: RegExp): Place[] {
  let section: string[] = [];
  return [...text.matchAll(line)].flatMap((match) => {
    const { heading, key = '' } = match.groups ?? {};
    if (heading === undefined) return placeOf(match, [...section, key.trim()]);
    section = [heading.trim()];
    return [];
  });
}
