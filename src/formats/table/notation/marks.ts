/** What programs write where a number is missing. */
export const MISSING =
  /^(?:n[/.]?a\.?|nan|null|none|nil|<na>|[-+]?(?:inf|infinity|∞)|[-–—?]+|#[\w/]+[!?]?)$/i;

export const TICK = /^[✓✔✅☑√👍🟢]\ufe0f?$/u;
export const CROSS = /^[✗✘✕✖❌❎×👎🔴]\ufe0f?$/u;
const YES = /^(?:1(?:[.,]0+)?|true|t|yes|y|on|wahr|ja|vrai|oui|verdadero|vero|s[ií]|sim|да|是)$/iu;
const NO = /^(?:0(?:[.,]0+)?|false|f|no|n|off|falsch|nein|faux|non|falso|não|нет|否|☐)$/iu;

/** The cell without the spaces around it, and a word that was typed in full-width letters in the usual ones. */
export function plainWord(cell: string): string {
  const plain = cell.normalize('NFKC').replace(/\0+$/, '').trim();
  return /^[\w ./-]*$/.test(plain) ? plain : cell.trim();
}

/** Reads a cell that is known to say yes or no, in any usual spelling. */
export function flagIn(text: string): boolean | undefined {
  if (YES.test(text) || TICK.test(text)) return true;
  return NO.test(text) || CROSS.test(text) ? false : undefined;
}

/** Words that say that a trial went well. */
export const WENT_WELL =
  /^(?:ok|okay|complete|completed|success|succeeded|successful|done|finished|pass|passed|valid|good|fine|converged|feasible|optimal|solved|works|worked)[.!]?$/i;

const NO_ERRORS = /^no (?:errors?|failures?)\.?$/i;

/** Words that say that a trial went wrong, wherever they stand in a cell. */
export const WENT_WRONG =
  /\b(?:fail\w*|err|\w*error\w*|exception|crash\w*|oom\w*|out.of.memory|time.?out|timed.?out|killed|abort\w*|cancel\w*|diverged|invalid|infeasible|broken?|bad|dnf|nok|not (?:ok|pass|passed|converged?|finish|finished|valid)|unsuccessful|segfault)\b/i;

/** Words that say that a trial has yet to end. */
export const NOT_ENDED = /^(?:running|pending|queued|waiting|scheduled|planned|in.progress|to.?do|tbd)$/i;

/** Whether a status says that all went well, as `yes`, `Passed ✓` and `no errors` do. */
export function saysSuccess(text: string): boolean {
  const words = text.split(/\s+/);
  const isGood = (word: string): boolean => WENT_WELL.test(word) || flagIn(word) === true;
  return words.every(isGood) || NO_ERRORS.test(text);
}

/** Whether a cell that would say what went wrong says that nothing did. */
export function isNoError(text: string): boolean {
  const nothing = /^(?:|n[/.]?a\.?|nan|null|none\.?|nil|nothing|<na>|#n\/a|[-–—/.]+|\[\]|\{\})$/i;
  return nothing.test(text) || NO_ERRORS.test(text) || NO.test(text) || WENT_WELL.test(text);
}

/** "maxLatency_ms" as "max latency ms". */
export function wordsOf(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}
