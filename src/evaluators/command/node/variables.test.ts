import { expect, test } from 'vitest';
import { fillerFor } from './fill';
import { variablesFor, withoutValues } from './variables';

const spec = { command: ['bench'], files: { conf: 'pass = {{env.DB_PASS}}' } };

test('a variable reaches the file, and is hidden in what the program prints', () => {
  const variables = variablesFor(spec, {}, { DB_PASS: '1234' });
  expect(fillerFor({}, {}, variables).text(spec.files.conf)).toBe('pass = 1234');
  expect(withoutValues('me:1234@db took 0.1234', variables)).toBe('me:[env.DB_PASS]@db took 0.1234');
});

test("a variable that is not set, or holds a provider's key, is refused", () => {
  expect(() => variablesFor(spec, {}, {})).toThrow('DB_PASS is not set');
  const key = 'made-up-key-0123456789';
  expect(() => variablesFor(spec, {}, { DB_PASS: key, OPENAI_API_KEY: key })).toThrow("a provider's key");
});

test('a variable is escaped for its file, and is hidden in that spelling too', () => {
  const conf = '{"pass": {{env.DB_PASS | json}}}';
  const variables = variablesFor({ command: ['bench'], files: { conf } }, {}, { DB_PASS: 'a"b\\c' });
  const filled = fillerFor({}, {}, variables).text(conf);
  expect(JSON.parse(filled)).toEqual({ pass: 'a"b\\c' });
  expect(withoutValues(filled, variables)).toBe('{"pass": "[env.DB_PASS]"}');
  expect(withoutValues(JSON.stringify({ feedback: filled }), variables)).toContain('[env.DB_PASS]');
});
