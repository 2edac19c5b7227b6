const MASK = '[key]';

/** False for a placeholder such as "x", "none" or "not-needed", which a reply may hold by chance. */
export function isSecret(key: string): boolean {
  return key.length >= 12 || (key.length >= 8 && /\d/.test(key) && /[a-z]/i.test(key));
}

/** A server's error text without the key. A short key goes only where it stands as a word. */
export function redact(text: string, key: string): string {
  if (key === '') return text;
  const json = JSON.stringify(key).slice(1, -1);
  const spellings = [key, json, json.replaceAll('/', '\\/'), encodeURIComponent(key)];
  const any = spellings.map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  return text.replace(new RegExp(isSecret(key) ? any : `(?<![\\w-])(?:${any})(?![\\w-])`, 'g'), MASK);
}

export interface RedactedText {
  /** Returns the text so far, less an ending that may turn out to be the start of the key. */
  add(delta: string): string;
  whole(): string;
}

/** Collects a streamed reply, so that no part of an echoed key is ever shown. */
export function redactedText(key: string): RedactedText {
  const secret = isSecret(key);
  let shown = '';
  let held = '';
  return {
    add(delta) {
      const text = secret ? (held + delta).replaceAll(key, MASK) : delta;
      let start = secret ? Math.max(0, text.length - key.length) : text.length;
      while (!key.startsWith(text.slice(start))) start += 1;
      shown += text.slice(0, start);
      held = text.slice(start);
      return shown;
    },
    whole: () => shown + held,
  };
}
