import { placeOf, type ConfigKind, type Place } from '../kind';
import { quoteWord, SHELL_WORD, unquoteWord } from '../shell-words';
import { sizeScale } from '../units';

/** An option and its value, Java's `-Xmx4g`, or `name=value` as in Hydra. */
const SETTINGS = [
  String.raw`-(?<heap>Xm[sxn]|Xss)(?=\d)`,
  String.raw`(?:--?(?:XX:)?|\+{0,2})(?<assigned>[a-z_][\w.-]*)=`,
  String.raw`--?(?<flag>[a-z][\w.-]*)[ \t]+(?!-[-a-z]|#|[a-z_][\w.]*=)`,
];
/** Comments and other words are matched too, so that nothing inside them is taken for a setting. */
const WORDS = new RegExp(`#.*|(?:${SETTINGS.join('|')})(?<value>${SHELL_WORD})|${SHELL_WORD}`, 'dgi');

/** Java takes only a whole number for the size of its heap or stack. */
export const JAVA_SIZES = { ...sizeScale(['', 'k', 'm', 'g']), settings: /^x(?:m[sxn]|ss)$/i };

export function settingsInCommands(text: string): Place[] {
  return [...text.matchAll(WORDS)].flatMap((match) => {
    const { heap, assigned, flag } = match.groups ?? {};
    const name = heap ?? assigned ?? flag;
    return name === undefined ? [] : placeOf(match, [name]);
  });
}

export const flags: ConfigKind = {
  label: 'A command line',
  fileName: 'command.sh',
  recognises: ({ body }) => /(?:^|\s)--?[a-z]/i.test(body) || /^\S+ .*\s[\w.]+=\S/.test(body),
  places: settingsInCommands,
  unquote: unquoteWord,
  quote: (text, old) => quoteWord(text, old, "'"),
  switches: ['true', 'false'],
  units: [JAVA_SIZES],
  isCommand: true,
};
