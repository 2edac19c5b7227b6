import { expect, test } from 'vitest';
import { hunksBetween } from '../../formats/code/changes';
import { rowsOf } from './rows';

test('a diff numbers its lines, counts those that it leaves out, and marks the words that changed', () => {
  const before = 'a\r\nb\r\nc\r\nlet size = 10;\r\nd\r\ne\r\n';
  expect(rowsOf(hunksBetween(before, before.replace('10', '125'), 1), 6)).toEqual([
    { kind: 'gap', lines: 2 },
    { kind: 'same', text: 'c', before: 3, after: 3 },
    { kind: 'removed', text: 'let size = 10;', before: 4, after: 4, changed: [11, 13] },
    { kind: 'added', text: 'let size = 125;', before: 5, after: 4, changed: [11, 14] },
    { kind: 'same', text: 'd', before: 5, after: 5 },
    { kind: 'gap', lines: 1 },
  ]);
});
