import { expect, test } from 'vitest';
import { decodeText } from './encoding';
import { encodedLike } from './re-encode';

test.each([
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(text, 'utf16le').swap16(),
  (text) => Buffer.from(text, 'latin1'),
])('a changed text keeps the encoding and the mark of its file (%#)', (encode) => {
  const original = encode('n = 1 # café\r\n');
  const changed = encodedLike(original, decodeText(original).replace('1', '22'));
  expect(Buffer.from(changed)).toEqual(encode('n = 22 # café\r\n'));
});

test('a character that the encoding lacks is refused', () => {
  expect(() => encodedLike(Buffer.from('café', 'latin1'), '中')).toThrow('Save it as UTF-8');
});
