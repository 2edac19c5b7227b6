import { ignoringErrors } from '../../../base/errors';
import { readConfigFile, type ConfigFile, type KindHints } from '../../../formats/documents/config-file';
import { secretsIn } from '../../../formats/documents/config-secrets';

/** It reads as a secret too, so a template still takes that value from the environment. */
export const HIDDEN = 'not-stored';
/** The same for a secret that JSON or TOML holds as a number. */
const HIDDEN_NUMBER = '99999999';

const MAY_BE_SECRET =
  /secret|pass|pwd|token(?!s|i[sz])|key|auth|credential|bearer|:\/\/[^\s/]*:|\s-(?:u|-user)\b|[\w+/=-]{32}/i;

/** A pasted config as it may be stored. */
export function withSecretsHidden(text: string, hints?: KindHints): string {
  const file = ignoringErrors(() => readConfigFile(text, hints));
  return file ? withPlaceholders(file) : withoutDoubtfulLines(text);
}

function withPlaceholders(file: ConfigFile): string {
  return secretsIn(file).reduceRight((text, { start, end, entry }) => {
    const placeholder = /^\d+$/.test(text.slice(start, end)) ? HIDDEN_NUMBER : HIDDEN;
    const quote = entry?.quote ?? '';
    return text.slice(0, start) + quote + placeholder + quote + text.slice(end);
  }, file.text);
}

/** In a text that can't be read, nobody knows where a value ends. A doubtful line goes, with all that stands under it. */
function withoutDoubtfulLines(text: string): string {
  let isUnder: ((line: string) => boolean) | undefined;
  const kept = text.split('\n').flatMap((line) => {
    if (isUnder?.(line)) return [];
    const isDoubtful = MAY_BE_SECRET.test(line);
    isUnder = isDoubtful ? testForLinesUnder(line) : undefined;
    return isDoubtful ? `${line.slice(0, indentOf(line))}# ${HIDDEN}` : line;
  });
  return kept.join('\n');
}

function testForLinesUnder(heading: string): (line: string) => boolean {
  if (/^\s*\[[^\]]*\]+\s*$/.test(heading)) return (line) => !/^\s*\[/.test(line);
  if (/[{[]\s*$/.test(heading)) return (line) => !/^\s*[}\]]/.test(line);
  if (heading.includes('-----BEGIN')) return (line) => !line.includes('-----END');
  // A list may stand at its heading's own depth, and so may the value of an entry that has a name.
  return (line) =>
    line.trim() === '' || indentOf(line) > indentOf(heading) || /^\s*(?:- |"?value\b)/.test(line);
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
