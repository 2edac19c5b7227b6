import { expect, test } from 'vitest';
import { entryOf, withPasted } from './typed';

const ROW = { key: '1.0', candidate: { id: 1 }, measurement: 0 };

test.each([
  [['5', 'none'], { time: 5 }],
  [['5', '-'], { time: 5 }],
  [['5', '0'], { time: 5 }],
  [['1,5 s', ''], { time: 1500 }],
  [['5', 'cracked'], { error: 'cracked' }],
  [['>60', ''], { error: 'time is ">60", which is only a bound' }],
  [['', 'none'], undefined],
  [['5 kg', ''], undefined],
])('the fields %j give the result %j', (cells, result) => {
  expect(entryOf(ROW, cells, [{ name: 'time', unit: 'ms' }])?.result).toEqual(result);
});

test('a pasted cell of several lines stays in its row', () => {
  expect(withPasted({}, [ROW, { key: '2.0' }], 0, '\t"broke;\r\ntwice"\r\n4\t\r\n')).toEqual({
    '1.0': ['', 'broke; twice'],
    '2.0': ['4', ''],
  });
});
