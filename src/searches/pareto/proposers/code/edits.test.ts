import { describe, expect, test } from 'vitest';
import { editOf as edit } from '../../../../test-support/scripted-model';
import { applyEdits } from './edits';
import { readCodeReply } from './reply';

const PYTHON = `import math
# EVOLVE-BLOCK-START
def f(x):
    if x > 10:
        return 0
    y = x * 2
    return 0
# EVOLVE-BLOCK-END
print(f(1))
`;

function edited(reply: string, files: Record<string, string> = { 'f.py': PYTHON }): string[] {
  const versions = Object.entries(files).map(([file, text]) => ({
    name: file,
    file,
    path: file,
    source: text,
    text,
  }));
  return applyEdits(versions, readCodeReply({ text: reply, cutOff: false }).edits).map(({ text }) => text);
}

describe('an edit', () => {
  test.each([
    ['matches exactly', edit('    y = x * 2', '    y = "$&"'), '    y = x * 2', '    y = "$$&"'],
    [
      'has protected lines as context',
      edit('    return 0\n# EVOLVE-BLOCK-END', '    return y\n# EVOLVE-BLOCK-END'),
      '0\n# EV',
      'y\n# EV',
    ],
    [
      'lacks its indentation',
      edit('if x>10:\n    return 0', 'if x > 9:\n    return 1'),
      '10:\n        return 0',
      '9:\n        return 1',
    ],
    ['quotes a part of a line', edit('x * 2', 'x * 3'), 'x * 2', 'x * 3'],
    ['builds on the edit before', edit('x * 2', 'x * 3') + edit('x * 3', 'x * 4'), 'x * 2', 'x * 4'],
    ['stands in a code block', `Some prose.\n\`\`\`python\n${edit('x * 2', 'x')}\`\`\``, 'x * 2', 'x'],
    ['rewrites the block', 'IDEA: Short.\n```python\nf = abs\n```', /def f[^]*return 0/, 'f = abs'],
  ])('is made if it %s', (_, reply, from, to) => {
    expect(edited(reply)).toEqual([PYTHON.replace(from, to)]);
  });

  test.each([
    [edit('    y = x * 20', ''), /does not match[^]*nearest lines, from line 6 of f.py/],
    [edit('return 0', 'return 1'), /matches 2 places: line 5 of f.py, line 7 of f.py/],
    [edit('x > 1', 'x > 2'), /does not match/],
    [edit('print(f(1))', 'print(99)'), /changes the protected line 9/],
    [edit('# EVOLVE-BLOCK-END', ''), /changes the protected line 8/],
    [
      edit('    y = x * 2', '# EVOLVE-BLOCK-END\nprint(99)\n# EVOLVE-BLOCK-START'),
      /changes the protected line/,
    ],
    [edit('x * 2', 'x') + edit('', 'z = 1'), /Edit 2 of 2 has no lines under SEARCH/],
    [`\`\`\`\n${PYTHON.replace('f(1)', '99')}\`\`\``, /changes a protected line/],
  ])('is refused with a reason: %j', (reply, reason) => {
    expect(() => edited(reply)).toThrow(reason);
  });

  test('keeps the line ends of its file', () => {
    expect(edited(edit('a\nb', 'a\nc'), { f: 'a\r\nb\r\n' })).toEqual(['a\r\nc\r\n']);
    expect(edited(edit('b', 'c'), { f: 'a\r\nb\nd\r\n' })).toEqual(['a\r\nc\nd\r\n']);
  });

  test('goes to the file that is named, or to the only one that it matches', () => {
    const files = { 'a.js': 'x\ny\n', 'lib/b.js': 'x\nz\n' };
    expect(edited(`**lib/b.js**\n${edit('x', '1')}`, files)).toEqual(['x\ny\n', '1\nz\n']);
    expect(edited(edit('y', '1'), files)).toEqual(['x\n1\n', 'x\nz\n']);
    expect(edited(`a.js\n${edit('y', '1')}${edit('z', '2')}`, files)).toEqual(['x\n1\n', 'x\n2\n']);
    expect(() => edited(edit('x', '1'), files)).toThrow('line 1 of a.js, line 1 of lib/b.js');
  });
});

test('a reply gives its idea, values and notes, and one that is cut off gives no candidate', () => {
  const text = `**IDEA:** Halve it.\nf.py\nVALUES: {"rate": 0.5}\n${edit('a', 'b')}## Notes\n- One.\n- Two.`;
  expect(readCodeReply({ text, cutOff: false })).toMatchObject({
    idea: 'Halve it.',
    values: { rate: 0.5 },
    notes: '- One.\n- Two.',
    unreadable: null,
  });
  expect(readCodeReply({ text: edit('a', 'b'), cutOff: true }).unreadable).toContain('cut off');
  expect(readCodeReply({ text: 'No idea.', cutOff: false }).unreadable).toContain('no SEARCH');
});
