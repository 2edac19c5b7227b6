import { expect, test } from 'vitest';
import { readConfigFile } from '../../../formats/documents/config-file';
import { secretsIn } from '../../../formats/documents/config-secrets';
import { withSecretsHidden } from './hide-secrets';

const variablesIn = (text) => secretsIn(readConfigFile(text)).map(({ variable }) => variable);

test.each([
  'workers: 8\npassword: hunter2',
  '{"workers": 8, "db": {"url": "postgres://me:hunter2@host/db", "password": 20202}}',
  'workers=8\nAPI_KEY="hunter2"',
  'bench --workers 8 --token hunter2',
])('a stored config has no secret, and still asks for the same variables: %s', (text) => {
  const stored = withSecretsHidden(text);
  expect(stored).not.toMatch(/hunter2|20202/);
  expect(stored).toMatch(/workers\W+8/);
  expect(variablesIn(stored)).toEqual(variablesIn(text));
});

test.each([
  'workers: [8\npassword: hunter2',
  'secrets:\n  db: hunter2\n\n  mail: hunter2\nworkers: [8',
  '{\n"secrets": {\n"db": "hunter2"\n},\n"workers": 8,,',
  'workers: [8\nurl: postgres://me:hunter2',
  'workers: [8\nenv:\n- name: DB_PASSWORD\n  value: hunter2',
  'workers: [8\n-----BEGIN PRIVATE KEY-----\nhunter2',
])('a config that is not yet valid is stored without the lines that may hold a secret: %s', (text) => {
  expect(() => readConfigFile(text)).toThrow();
  expect(withSecretsHidden(text)).not.toContain('hunter2');
  expect(withSecretsHidden(text)).toContain('workers');
});
