const MASK = '[key]';
/** A piece of the key that has this many characters can't be in a text by chance. */
const FRAGMENT_LENGTH = 12;
/** Matches one character that is escaped, once or twice, for JSON, a URL or HTML. */
const ESCAPE =
  /\\{1,4}u00([\da-f]{2})|%(?:25)?([\da-f]{2})|&#x([\da-f]{2});|&#(\d{2,3});|\\{1,3}(["/])|\\(\\)/gi;
/** Matches what a server writes in place of the middle of a key. */
const HIDDEN = /\*{3,}|\.{3,}|x{4,}|X{4,}|[…•]+/g;

type Span = readonly [start: number, end: number];

/** False for a placeholder such as "x", "none" or "not-needed", which a reply may hold by chance. */
export function isSecret(key: string): boolean {
  return key.length >= 12 || (key.length >= 8 && /\d/.test(key) && /[a-z]/i.test(key));
}

function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Where the key, a long piece of it, or its ends around a hidden middle stand in a text. */
function spansOf(text: string, key: string): Span[] {
  const spans: Span[] = [];
  const size = Math.min(FRAGMENT_LENGTH, key.length);
  const pieces = Array.from({ length: key.length - size + 1 }, (_, start) => key.slice(start, start + size));
  for (const piece of new Set(pieces)) {
    // Digits alone may be a number in a reply, so they count only beside the rest of the key.
    const sought = /[a-z]/i.test(piece) ? piece : key;
    for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + sought.length)) {
      spans.push([at, at + sought.length]);
    }
  }
  const longest = (fits: (length: number) => boolean): number => {
    let length = key.length;
    while (length > 0 && !fits(length)) length -= 1;
    return length;
  };
  for (const { 0: hidden, index } of text.matchAll(HIDDEN)) {
    const end = index + hidden.length;
    const head = longest((length) => text.endsWith(key.slice(0, length), index));
    const tail = longest((length) => text.startsWith(key.slice(-length), end));
    if (head >= 6 || tail >= 4 || (head >= 2 && tail >= 2)) spans.push([index - head, end + tail]);
  }
  return spans;
}

/** The spans that show once the escapes are read, as places in the text with its escapes. */
function escapedSpansOf(text: string, key: string): Span[] {
  const places: number[] = [];
  const keepUpTo = (end: number, start: number): void => {
    for (let place = start; place <= end; place += 1) places.push(place);
  };
  let plain = '';
  let read = 0;
  for (const { 0: escape, index, 1: json, 2: url, 3: html, 4: decimal } of text.matchAll(ESCAPE)) {
    const hex = json ?? url ?? html;
    const code = hex === undefined ? Number(decimal) : Number.parseInt(hex, 16);
    plain += text.slice(read, index) + (Number.isNaN(code) ? escape.slice(-1) : String.fromCharCode(code));
    keepUpTo(index, read);
    read = index + escape.length;
  }
  if (read === 0) return [];
  keepUpTo(text.length, read);
  const spans = spansOf(plain + text.slice(read), key);
  return spans.map(([start, end]) => [places[start] ?? 0, places[end] ?? text.length]);
}

/** Masks the key, whole or in part, in a server's text. A short key is masked only where it stands as a word. */
export function redact(text: string, key: string): string {
  if (key === '') return text;
  if (!isSecret(key)) {
    const any = [key, JSON.stringify(key).slice(1, -1), encodeURIComponent(key)].map(escapeRegExp).join('|');
    return text.replace(new RegExp(`(?<![\\w-])(?:${any})(?![\\w-])`, 'g'), MASK);
  }
  const spans = [...spansOf(text, key), ...escapedSpansOf(text, key)].sort(([a], [b]) => a - b);
  let clean = '';
  let read = 0;
  for (const [start, end] of spans) {
    if (start >= read) clean += text.slice(read, start) + MASK;
    read = Math.max(read, end);
  }
  return clean + text.slice(read);
}

/** Whether a text holds a secret key, or enough of one to matter. */
export function holdsKey(text: string, key: string): boolean {
  return isSecret(key) && redact(text, key) !== text;
}

export interface RedactedText {
  /** Returns the text so far, less a last word that may turn out to be the key. */
  add(delta: string): string;
  whole(): string;
}

/** Collects a streamed reply, so that no part of an echoed key is ever shown. */
export function redactedText(key: string): RedactedText {
  const secret = isSecret(key);
  const clean = (text: string): string => (secret ? redact(text, key) : text);
  const inWord = (character: string): boolean => /[\w\\%&#;*.…•]/.test(character) || key.includes(character);
  let shown = '';
  let held = '';
  return {
    add(delta) {
      let end = delta.length;
      while (secret && end > 0 && inWord(delta.charAt(end - 1))) end -= 1;
      if (end > 0) {
        shown += clean(held + delta.slice(0, end));
        held = '';
      }
      held += delta.slice(end);
      return shown;
    },
    whole: () => shown + clean(held),
  };
}
