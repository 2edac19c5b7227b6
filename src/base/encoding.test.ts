import { expect, test } from 'vitest';
import { decodeAs, decodeText } from './encoding';

const TEXTS = ['name: café 🙂', '{}', 'a,b\n1,2', 'a\x1b[0m,b\n1,2\n\0\0', `q\n${'中文句子'.repeat(100)}`];

test.each(['', '\uFEFF'])('UTF-8 and UTF-16 in either order are read with the prefix %j', (mark) => {
  for (const text of TEXTS) {
    const little = () => Buffer.from(mark + text, 'utf16le');
    for (const bytes of [Buffer.from(mark + text), little(), little().swap16()])
      expect(decodeText(bytes)).toBe(text);
  }
});

test('bytes that are not UTF-8 are read as Windows-1252', () => {
  expect(decodeText(Uint8Array.of(0x80, 0x93, 0xe9, 0x94, 0x81))).toBe('€“é”\x81');
  expect(decodeText(Buffer.from(`${'1,2\n'.repeat(100_000)}\x80`, 'latin1')).at(-1)).toBe('€');
  expect(decodeText(Uint8Array.of())).toBe('');
});

test('an encoding that the user names is used, and Windows-1252 keeps its euro sign', () => {
  expect(decodeAs(Uint8Array.of(0x80, 0x93, 0xe9, 0x94), 'windows-1252')).toBe('€“é”');
  expect(decodeAs(Uint8Array.of(0x93, 0xfa, 0x96, 0x7b), 'shift_jis')).toBe('日本');
  expect(() => decodeAs(Uint8Array.of(0xe9), 'utf-8')).toThrow();
});
