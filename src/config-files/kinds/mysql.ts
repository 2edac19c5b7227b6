import type { ConfigKind } from '../kind';
import { backslashQuoted, withoutQuotes } from '../quotes';
import { sizeScale } from '../units';
import { placesInSections } from './ini';

const LINE =
  /^[ \t]*(?:\[(?<heading>[^\]\n]+)\]|(?<key>[\w.-]+)[ \t]*=[ \t]*(?<value>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?:[^\s#]|[ \t]+(?=[^\s#]))*))/dgm;

/** The option files of MySQL and MariaDB. */
export const mysql: ConfigKind = {
  label: 'MySQL or MariaDB',
  fileName: 'my.cnf',
  fileNames: /^\.?my\.ini$|^(?!openssl).*\.cnf$/,
  recognises: ({ body }) => /^\[(?:mysqld|mariadb)[^\]\n]*\]|^innodb[_-][\w-]+ *=/m.test(body),
  places: (text) => placesInSections(text, LINE),
  unquote: (written) => withoutQuotes(written),
  quote: (text, { quote }) =>
    quote === '' && /^[\w.+/:@,%=;*-]+$/.test(text) ? text : backslashQuoted(text, quote || '"'),
  switches: ['ON', 'OFF'],
  units: [sizeScale(['', 'K', 'M', 'G', 'T'])],
};
