import { expect, test } from 'vitest';
import { decodeText, lineFinder } from './text';

test.each(['', '\uFEFF'])('UTF-8 and UTF-16 in either order are read with the prefix %j', (mark) => {
  const text = 'name: café 🙂';
  const little = () => Buffer.from(mark + text, 'utf16le');
  expect([Buffer.from(mark + text), little(), little().swap16()].map(decodeText)).toEqual([text, text, text]);
});

test('bytes that are not UTF-8 are read as Windows-1252', () => {
  expect(decodeText(Uint8Array.of(0x80, 0x93, 0xe9, 0x94))).toBe('€“é”');
  expect(decodeText(Uint8Array.of())).toBe('');
});

test('a line break belongs to the line that it ends', () => {
  expect([0, 1, 2, 3, 9].map(lineFinder('a\n\nb'))).toEqual([1, 1, 2, 3, 3]);
});
