import { expect, test } from 'vitest';
import { readConfigFile } from './config-file';
import { entriesWithoutSecrets, templateOf } from './config-secrets';

test.each([
  ['db_pass = hunter2', 'db_pass = {{env.DB_PASS}}'],
  ['{"dbPwd": "hunter2"}', '{"dbPwd": "{{env.DB_PWD}}"}'],
  ['secrets:\n  db: hunter2', 'secrets:\n  db: {{env.DB}}'],
  ['PGPASS=hunter2', 'PGPASS={{env.PGPASS}}'],
  ['url=pg://me:hun,ter2@db', 'url=pg://me:{{env.URL_PASSWORD}}@db'],
  ['run -u me:hunter2', 'run -u me:{{env.U_PASSWORD}}'],
  ['n = 1\npasswords = ["hunter2"]', 'n = 1\npasswords = [{{env.PASSWORDS}}]'],
  ['env:\n- name: DB_PASS\n  value: hunter2', 'env:\n- name: DB_PASS\n  value: {{env.VALUE_DB_PASS}}'],
  ['password: 123456', 'password: {{env.PASSWORD}}'],
  ['url: postgres://me:hun@ter2@db:5432/x', 'url: postgres://me:{{env.URL_PASSWORD}}@db:5432/x'],
  ['dsn = "Host=db;Password=hunter2;Pool=4"', 'dsn = "Host=db;Password={{env.DSN_PASSWORD}};Pool=4"'],
  ['run --url http://x/?token=hunter2&a=1', 'run --url http://x/?token={{env.URL_TOKEN}}&a=1'],
  ['n = 1\nhosts = ["redis://:hunter2@a"]', 'n = 1\nhosts = ["redis://:{{env.PASSWORD}}@a"]'],
  ['n: 1\nsecret: |\n  hunter2\nm: 2', 'n: 1\nsecret: |\n  {{env.SECRET}}\nm: 2'],
  ['n = 1\n# password = hunter2', 'n = 1\n# password = '],
])('%j is stored as %j', (text, template) => {
  const file = readConfigFile(text);
  expect(templateOf(file, new Set())).toBe(template);
  expect(JSON.stringify(entriesWithoutSecrets(file))).not.toMatch(/ter2|123456/);
});

test('what only sounds like a secret is kept', () => {
  const text =
    'sort_key: created_at\npass: 2\nmax_tokens: 4096\neos_token: </s>\nauth: none\npassword: ${DB}';
  expect(templateOf(readConfigFile(text), new Set())).toBe(text);
});
