import { expect, test } from 'vitest';
import { withoutLayout } from './layout';

test.each([
  ['a.py', 'def f(x):\n    return x+1\n', '# A comment.\ndef f( x ):  # Why.\n\n\treturn x + 1'],
  ['a.py', 'x = [1, 2]', 'x = [1,\n     2]\r\n'],
  ['a.js', 'if (a) { b = -1; }', "/* A comment. */ if(a){\n  b=-1; // It's so.\n}"],
  ['a.c', '#define N 1\nint a;', '#define N 1 // Why.\n\nint  a ;'],
  ['a.rs', "fn f<'a>(x: &'a u8) {}", "fn f<'a>(x: &'a u8) { // Why.\n}"],
  ['a.txt', 'a\nb\n', 'a  \n\nb'],
])('%s: %j and %j are the same program', (file, one, other) => {
  expect(withoutLayout(file, one)).toBe(withoutLayout(file, other));
});

test.each([
  ['a.py', 'if a:\n    b()\n    c()', 'if a:\n    b()\nc()'],
  ['a.py', 'x = 7 // 2', 'x = 7 // 3'],
  ['a.py', 'x = "# a"', 'x = "# b"'],
  ['a.js', 'x = "http://a"', 'x = "http://b"'],
  ['a.js', 'x = /[//]a b/', 'x = /[//]ab/'],
  ['a.js', 'x = `a  b`', 'x = `a b`'],
  ['a.c', 'a - -b', 'a --b'],
  ['a.c', '#pragma omp parallel\nf();', 'f();'],
  ['a.txt', 'a # b', 'a # c'],
])('%s: %j and %j differ', (file, one, other) => {
  expect(withoutLayout(file, one)).not.toBe(withoutLayout(file, other));
});
