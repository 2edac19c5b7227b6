import { expect, test } from 'vitest';
import { resultIn } from './printed-result';

const RESULT = { loss: 1, feedback: 'a "}" at 50% \\', metrics: { folds: [{ loss: 2 }] } };
const [LINE, INDENTED] = [JSON.stringify(RESULT), JSON.stringify(RESULT, null, 2)];

test.each([
  ['indented', `{"lr": 1}\n${INDENTED}\ndone\n`],
  ['indented, with the line ends of Windows', `${INDENTED}\n`.replaceAll('\n', '\r\n')],
  ['after a progress bar', `{"lr": 1}\n50%\r100%${LINE}\n`],
  ['indented, after a coloured progress bar', `\r1/2\r\u001b[32m2/2\u001b[0m ${INDENTED}`],
  ['between stray braces and quotes', `{\nit's 5" wide\n${LINE}\n}\n`],
  ['before a log line that ends in an object', `${LINE}\r\nsaved {"loss": 9}\r\n`],
])('a result is read %s', (_, stdout) => expect(resultIn(stdout)).toEqual(RESULT));

test('a dictionary as Python prints it is no result', () => expect(resultIn("{'loss': 1}\n")).toBeNull());
