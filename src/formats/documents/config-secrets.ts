import type { ConfigEntry, ConfigFile } from './config-file';

/** A password or a key in a config's text. It must not end up in a problem, whose log is made to be shared. */
export interface Secret {
  readonly start: number;
  readonly end: number;
  /** The environment variable that gives it when a candidate is measured. One in a comment is only dropped. */
  readonly variable: string | null;
  /** The setting whose whole value it is, if any. */
  readonly entry?: ConfigEntry;
}

const SECRET_WORD =
  /secret|passw|passphrase|api_?key|credential|(?:^|_)(?:pass|pwd?|token|key|auth|authorization)(?:_\d+)?$|(?:require|master|db|pg|user|admin|root|store|key)(?:pass|pwd|auth)$|(?:access|auth|private|refresh)(?:key|token)$|(?:^|_)salt$|(?:^|_)(?:pass|pwd?|token|key)_(?:prod|production|dev|test|staging|admin|root|db)$/;
const SECRET_GROUP = /(?:secrets|passwords|credentials|api_?keys)$/;
/** Keys of data, and tokens of a language model. */
const OTHER_MEANING =
  /(?:^|_)(?:(?:sort|partition|primary|foreign|shard|cache|group|index|hash|range|routing|row|label|text|input|output|join|merge|order|split|dedup|lookup|unique|record|column|table|object|id|time|data|image|feature|target|metric|score|loss|monitor)_key|(?:eos|bos|pad|unk|sep|cls|mask|stop)_token)$/;
const PLAIN_WORD = /^(?:[a-z_./-]{1,30}\d{0,2}|[<[].*[>\]])$/i;
/** A switch, or a reference to a value that is kept elsewhere. */
const NO_SECRET = /^(?:|true|false|on|off|yes|no|none|null|\$\{\w+\}|\$[A-Z_]+|os\.(?:environ|getenv)\b.*)$/i;

/** Secrets inside a longer value, a list, a text of several lines or a comment. Each has a `value`, and most a `name`. */
const EMBEDDED = [
  /:\/\/[^\s:/@"']*:(?!\d+[/?])(?<value>(?:(?!:\/\/)[^\s"'])+)@/dg,
  /:\/\/(?<value>(?=[a-z]*\d)\w{16,})@/dgi,
  /(?<![\w.-])\w+:(?<value>[^\s"'@]+)@(?:tcp|unix)\(/dg,
  /\b(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks)\/(?<value>[\w/-]+)/dg,
  /(?<![\w-])(?<value>(?:sk-|gh[pousr]_|github_pat_|glpat-|hf_|xox[abp]-|AIza)(?=[\w-]*[A-Z\d])[\w-]{30,})/dg,
  /\b(?:mysql|mariadb)[\w-]* (?:.* )?-p(?<value>[^\s"']+)/dg,
  /\b(?:redis|valkey)-\w+ (?:.* )?-a +(?<value>[^\s"']+)/dg,
  /\s(?:-u|--user)[ =]["']?[\w.@-]+:(?!\d+\b)(?<value>[^\s"']+)/dg,
  /\bname"?: *"?(?<name>[\w.-]+)"?,?\s+"?value"?: *["']?(?<value>[^\s"']+)/dg,
  /(?<![\w.-])(?<name>[\w.-]+) *= *[[{](?<value>[^\]}]+)/dg,
  /(?<value>-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?-----END [A-Z ]*PRIVATE KEY-----)/dg,
  /^(?<indent> *)(?<name>[\w.-]+): *[|>][-+]?\n\k<indent> +(?<value>.+(?:\n\k<indent> .*)*)/dgm,
  /(?<![\w.-])(?<name>[\w.-]+) *= *(?<quote>"""|''')(?<value>[^]*?)\k<quote>/dg,
  /^[ \t]*(?:#[ \t]*)?(?<name>[\w-]*(?:requirepass|masterauth|password))[ \t]+(?<value>[^\s=:]\S*)$/dgm,
  /^(?:# *)?sentinel (?<name>auth-pass) \S+ (?<value>\S+)/dgm,
  / >(?<=^(?:# *)?user .*)(?<value>\S+)/dgm,
  /^[ \t]*\w+_(?:header|param)[ \t]+(?<name>[\w-]+)[ \t]+["']?(?!Bearer |Basic )(?<value>[^\s"';]+)/dgm,
  /(?<![\w.-])(?<name>[\w.-]+) *= *\(?\s*(?<quote>["'])(?<value>[^"'\n]*(?:\k<quote>\s+\k<quote>[^"'\n]*)+)\k<quote>/dg,
  /\b(?:Bearer|Basic(?= \S*[\d=])) (?<value>[\w.~+/=-]{8,})/dg,
  /(?<![\w.-])(?=(?<name>[\w.-]+)["']?(?: *= *|: +)["']?(?<value>(?<=")[^"\n]+|(?<=')[^'\n]+|[^\s"'&;,[{|>][^\s"'&;,]*))/dg,
];

function inSnakeCase(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z\d]+/g, '_').toLowerCase();
}

/** Whether a setting's whole value is a password or a key. */
function isSecret({ name, text, path }: Pick<ConfigEntry, 'name' | 'text' | 'path'>): boolean {
  const words = inSnakeCase(name);
  const parent = path.slice(0, -1).findLast((key) => typeof key === 'string') ?? '';
  if (NO_SECRET.test(text)) return false;
  if (/passw(?:or)?d$/.test(words)) return true;
  if (!SECRET_WORD.test(words) && !SECRET_GROUP.test(inSnakeCase(parent))) return false;
  // A short number is a count, as in "pass: 2" or "password_length: 12".
  if (/^-?\d{1,3}$|^-?\d*\.\d+$/.test(text)) return false;
  return !(OTHER_MEANING.test(words) && PLAIN_WORD.test(text));
}

/** The secrets of a config, in the order of its text. */
export function secretsIn({ text, entries }: ConfigFile): Secret[] {
  const embedded = EMBEDDED.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap(
    ({ groups, indices }) => {
      const { name, value = '' } = groups ?? {};
      const [start = 0, end = 0] = indices?.groups?.value ?? [];
      if (name === undefined ? NO_SECRET.test(value) : !isSecret({ name, text: value, path: [] })) return [];
      const around = entries.find((entry) => entry.start <= start && start < entry.end);
      return {
        name: [around?.name, name ?? 'password'].filter(Boolean).join('_'),
        start,
        end,
        entry: undefined,
      };
    },
  );
  const secrets: Secret[] = [];
  const whole = entries.filter(isSecret).map((entry) => ({ ...entry, entry }));
  for (const { name, start, end, entry } of [...whole, ...embedded]) {
    if (secrets.some((other) => other.start < end && start < other.end)) continue;
    let variable = inSnakeCase(name)
      .toUpperCase()
      .replace(/^_+/, '')
      .replace(/^(?=\d)/, '_');
    while (secrets.some((other) => other.variable === variable)) variable += '_';
    const line = text.slice(text.lastIndexOf('\n', start) + 1, start);
    secrets.push({ start, end, entry, variable: /^\s*(?:#|;|\/\/)/.test(line) ? null : variable });
  }
  return secrets.sort((a, b) => a.start - b.start);
}

/** The settings that can be tuned without storing a secret. */
export function entriesWithoutSecrets(file: ConfigFile): ConfigEntry[] {
  const secrets = secretsIn(file);
  return file.entries.filter(
    ({ start, end, isOverridden }) =>
      !isOverridden && !secrets.some((one) => one.start < end && start < one.end),
  );
}
