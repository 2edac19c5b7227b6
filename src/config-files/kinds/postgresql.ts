import { placeOf, type ConfigKind } from '../kind';
import { withPointBeforeExponent } from '../numbers';
import { backslashQuoted, withoutEscapes } from '../quotes';
import { sizeScale, timeScale } from '../units';

const LINE = /^[ \t]*(?<key>[\w.]+)[ \t]*[= \t][ \t]*(?<value>'(?:''|\\.|[^'\\\n])*'|[^\s#'=]+)/dgm;
const OWN_SETTING =
  /^(?:shared_(?:buffers|preload_libraries)|\w*work_mem|effective_(?:cache_size|io_concurrency)|\w+_page_cost|wal_(?:level|buffers|compression)|m(?:ax|in)_wal_size|max_parallel_\w+|checkpoint_(?:timeout|completion_target)|autovacuum\w*|listen_addresses|synchronous_commit|huge_pages) *=|^(?:jit|fsync) *= *o(?:n|ff)\b/m;

export const postgresql: ConfigKind = {
  label: 'PostgreSQL',
  fileName: 'postgresql.conf',
  fileNames: /^(?:postgres|pg).*\.conf$/,
  recognises: ({ body, hasSections }) =>
    !hasSections && OWN_SETTING.test(body) && !/^\w+ *= *(?:"|(?:True|False)\b)/m.test(body),
  places: (text) => [...text.matchAll(LINE)].map((match) => placeOf(match, [match.groups?.key ?? ''])),
  // The server refuses double quotes, so a value that has them is written back in single ones.
  unquote: (written) =>
    /^'|^".*"$/.test(written)
      ? {
          text: withoutEscapes(
            written.slice(1, -1).replace(/\\.|''/g, (mark) => (mark === "''" ? "'" : mark)),
          ),
          quote: "'",
        }
      : { text: written, quote: '' },
  // Without quotes, the server takes only a word, or a whole number with its unit.
  quote: (text, { quote }) =>
    quote === '' && /^(?:[a-z_]\w*|-?\d+[a-z]*)$/i.test(text)
      ? text
      : `'${text
          .split("'")
          .map((part) => backslashQuoted(part, "'").slice(1, -1))
          .join("''")}'`,
  switches: ['on', 'off'],
  number: withPointBeforeExponent,
  units: [sizeScale(['B', 'kB', 'MB', 'GB', 'TB']), timeScale(['us', 'ms', 's', 'min', 'h', 'd'])],
};
