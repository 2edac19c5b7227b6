import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { textsIn } from './columns';
import { numbersIn } from './quantities';
import { readTable } from './read';
import { parameterValuesIn } from './settings';
import { TableError } from './table';

const CLEAN =
  'codec,warm,ratio,speed\nzstd,true,0.25,1250.75\n"café, ""au"" lait",false,-1.5,980\nzstd,true,0.125,15300.5\n';
const MEANING = {
  codec: ['zstd', 'café, "au" lait', 'zstd'],
  warm: [true, false, true],
  ratio: [0.25, -1.5, 0.125],
  speed: [1250.75, 980, 15300.5],
};
const ROWS = Papa.parse(CLEAN.trim()).data;
const written = (delimiter, change = (cell) => cell, options = {}) =>
  Papa.unparse(
    ROWS.map((row) => row.map(change)),
    { delimiter, newline: '\n', ...options },
  );
const meaningOf = (input, options) => {
  const table = readTable(input, options);
  return Object.fromEntries(
    table.columns.map((name, index) => [name, parameterValuesIn(table, index).values]),
  );
};
const grouped = (locale) => (cell) => (/\d$/.test(cell) ? Number(cell).toLocaleString(locale) : cell);

test.each(
  Object.entries({
    clean: CLEAN,
    'a byte-order mark and CRLF': Buffer.from(`\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`),
    'CR alone': CLEAN.replaceAll('\n', '\r'),
    'UTF-16 with tabs': Buffer.from(`\uFEFF${written('\t')}`, 'utf16le'),
    'Windows-1252': Buffer.from(CLEAN, 'latin1'),
    'decomposed accents': CLEAN.normalize('NFD'),
    'German numbers': written(';', grouped('de')),
    'French numbers': written(';', grouped('fr')),
    'Swiss numbers': written(';', grouped('de-CH')),
    'decimal commas in quotes': written(',', grouped('de')),
    'thousands commas': written(',', grouped('en')),
    'a sep line': `sep=|\n${written('|')}`,
    'every cell in quotes': written(',', undefined, { quotes: true }),
    'a space after each comma': written(', ', undefined, { quotes: true }),
    'a space after some commas': CLEAN.replace('codec,warm,ratio,', 'codec, warm, ratio,').replace(
      ',false,',
      ', "false",',
    ),
    'dashes for units': CLEAN.replace('\n', '\n,,-,-\n'),
    'a title': `Trials of March, second series\n\n${CLEAN}`,
    'a padded title and details': `Trials,,,\nExported,2026-01-02,,\n,,,\n${CLEAN}`,
    'a comment': `# a, b, c, d\n${CLEAN}`,
    'groups above the header': `Settings,Settings,Results,Results\n${CLEAN}`,
    'units below the header': CLEAN.replace('\n', '\n,,share,MB/s\n'),
    'empty rows and columns': CLEAN.replaceAll('\n', ',,\n \n,,,,,\n'),
    'the header again': CLEAN.replace('\nzstd,true,0.125', '\ncodec,warm,ratio,speed$&'),
    'a total and a footnote': `${CLEAN}Total,,-1.125,17531.25\n\nMeasured on a laptop\n`,
    'letter case': CLEAN.replace('zstd,true,0.125', 'ZSTD ,TRUE,0.125').replace('false', 'False'),
    'a full stop after a choice': CLEAN.replace('zstd', 'zstd.'),
    'full-width letters': CLEAN.replace('zstd', 'ｚｓｔｄ'),
    'other minus signs': CLEAN.replace('-1.5', '−1.5'),
    "an accountant's minus": CLEAN.replace('-1.5', '(1.5)'),
    'Markdown in a fence': `\`\`\`\n${[ROWS[0], ['---', '---', '--:', '---'], ...ROWS.slice(1)].map((row) => `| ${row.join(' | ')} |`).join('\n')}\n\`\`\``,
    'JSON Lines': [0, 1, 2]
      .map((row) =>
        JSON.stringify(
          Object.fromEntries(Object.entries(MEANING).map(([name, values]) => [name, values[row]])),
        ),
      )
      .join('\r\n\r\n'),
    'a JSON list': JSON.stringify(
      Papa.parse(CLEAN.trim(), { header: true, dynamicTyping: true }).data,
      null,
      2,
    ),
  }),
)('a table with %s reads as the clean one', (_, input) => {
  expect(meaningOf(input)).toEqual(MEANING);
});

test.each([
  [
    'a;b\n1,250;x\n2,500;y',
    /Line 2: "1,250" in the column "a" could be 1250 or 1.25/,
    { decimal: ',' },
    [1.25, 2.5],
  ],
  ['a;b\n1.250;x\n2.500;y', /could be 1.25 or 1250/, { decimal: ',' }, [1250, 2500]],
  ['1,2\n3,4', /Line 1: the column names should be here/, { headerLine: 0 }, [1, 3]],
])('the doubt in %j is named, and an option settles it', (text, message, options, values) => {
  expect(() => meaningOf(text)).toThrow(message);
  expect(Object.values(meaningOf(text, options))[0]).toEqual(values);
});

test.each([
  ['a,b\n1,2\n3,4\n1,5,2', /Line 4: it has 3 cells, and the header has 2/],
  ['a,b\n1,2\n"3,4\n5,6', /Line 3: a cell begins with a quote/],
  ['{"a":1}\n{"a":\n{"a":3}', /Line 2: this is not a valid JSON object/],
  [`{"a":${'['.repeat(100)}${']'.repeat(100)}}`, /limit of 64 levels/],
  [`a,b\n${'1,2\n'.repeat(200_001)}`, /limit of 200,000 rows/],
  ['{"a":1}\n'.repeat(200_001), /limit of 200,000 rows/],
  ['a,b\n', /no rows/],
  [' \n', /empty/],
  [Buffer.from('PK\x03\x04'), /workbook/],
])('fault %# is named with its place', (text, message) => {
  expect(() => readTable(text)).toThrow(message);
});

describe('a column', () => {
  const column = (...cells) => readTable(Papa.unparse([['a', 'b'], ...cells.map((cell) => [cell, 'x'])]));

  test('of measurements has null, and never zero, where one is missing', () => {
    expect(numbersIn(column('0', '', 'NaN', '-inf', 'n/a', '#DIV/0!', '1e999', '1E-3'), 0).values).toEqual([
      0,
      null,
      null,
      null,
      null,
      null,
      null,
      0.001,
    ]);
  });

  test('of settings keeps codes, sizes and flags as they are', () => {
    const cells = ['007', '1234567890123456789', '7B', '-Os', '-OS', 'none'];
    expect(parameterValuesIn(column(...cells), 0).values).toEqual(cells);
  });

  test('of JSON keeps a long id digit for digit, and a line separator inside a text', () => {
    expect(readTable('{"id":1234567890123456789,"t":"a\u2028b 1234567890123456789","n":NaN}').rows).toEqual([
      { line: 1, cells: ['1234567890123456789', 'a\u2028b 1234567890123456789', null] },
    ]);
  });

  test('pasted from a spreadsheet keeps the quotes in its cells', () => {
    expect(textsIn(readTable('a\tb\n"fast" mode\t1\n5" disk\t2'), 0)).toEqual(['"fast" mode', '5" disk']);
  });
});

test('any texts and numbers survive any separator', () => {
  const row = fc.tuple(
    fc.stringMatching(/^x[a-z ,;|"\n\t]{0,12}$/),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
  );
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), fc.constantFrom(',', ';', '\t'), (rows, delimiter) => {
      const table = readTable(Papa.unparse([['text', 'number'], ...rows], { delimiter }), { decimal: '.' });
      expect([textsIn(table, 0), numbersIn(table, 1).values]).toEqual([
        rows.map(([text]) => text),
        rows.map(([, number]) => number),
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('any text is read or refused, and never a crash', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a1,.;"\n\t {}[]:-'), maxLength: 40 }), (text) => {
      try {
        meaningOf(text);
      } catch (error) {
        expect(error).toBeInstanceOf(TableError);
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('a quoted cell stays whole where only some commas have a space after them', () => {
  expect(meaningOf('a, b, note\n1, 2,"slow, but small"\n3, 4, "fast, too"\n')).toEqual({
    a: [1, 3],
    b: [2, 4],
    note: ['slow, but small', 'fast, too'],
  });
});

test('comments between JSON records are passed over, and their lines still count', () => {
  const { rows } = readTable('// exported, "today"\n{"a": 1}\n# {"a": 5}\n{"a": "# 2"}\n');
  expect(rows).toEqual([
    { line: 2, cells: [1] },
    { line: 4, cells: ['# 2'] },
  ]);
});
