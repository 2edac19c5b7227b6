import type { ConfigKind } from '../kind';
import { quoteWord, unquoteWord } from '../shell-words';
import { JAVA_SIZES, settingsInCommands } from './flags';

/** A script's variables, and the options of the commands in it. */
export const shell: ConfigKind = {
  label: 'A shell script',
  fileName: 'config.sh',
  fileNames: /\.(?:sh|bash|zsh|sbatch|slurm)$/,
  recognises: ({ text, body, firstLine }) =>
    /^#!.*sh\b/.test(text) ||
    (/^(?:(?:export +)?\w+=|set -)/.test(firstLine) &&
      /^(?:\w+=[^\s"']* +)*[\w./]+ (?!.*=["'])(?:.* )?--?[a-z]/m.test(body)),
  places: settingsInCommands,
  unquote: unquoteWord,
  quote: (text, old) => quoteWord(text, old),
  switches: ['true', 'false'],
  units: [JAVA_SIZES],
};
