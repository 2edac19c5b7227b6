import { expect, test } from 'vitest';
import { readConfigFile } from './config-file';
import { entriesWithoutSecrets } from './config-secrets';
import { templateOf } from './config-template';

test.each([
  ['db_pass = hunter2', 'db_pass = {{env.DB_PASS | ini}}'],
  ['{"dbPwd": "hunter2"}', '{"dbPwd": {{env.DB_PWD | json("")}}}'],
  ['secrets:\n  db: hunter2', 'secrets:\n  db: {{env.DB | yaml}}'],
  ['PGPASS=hunter2', 'PGPASS={{env.PGPASS | env}}'],
  ['url=pg://me:hun,ter2@db', 'url=pg://me:{{env.URL_PASSWORD}}@db'],
  ['run -u me:hunter2', 'run -u me:{{env.U_PASSWORD}}'],
  ['n = 1\npasswords = ["hunter2"]', 'n = 1\npasswords = [{{env.PASSWORDS_0 | toml("")}}]'],
  ['env:\n- name: DB_PASS\n  value: hunter2', 'env:\n- name: DB_PASS\n  value: {{env.VALUE_DB_PASS}}'],
  ['password: 123456', 'password: {{env.PASSWORD}}'],
  ['url: postgres://me:hun@ter2@db:5432/x', 'url: postgres://me:{{env.URL_PASSWORD}}@db:5432/x'],
  ['dsn = "Host=db;Password=hunter2;Pool=4"', 'dsn = "Host=db;Password={{env.DSN_PASSWORD}};Pool=4"'],
  ['run --url http://x/?token=hunter2&a=1', 'run --url http://x/?token={{env.URL_TOKEN}}&a=1'],
  ['n = 1\nhosts = ["redis://:hunter2@a"]', 'n = 1\nhosts = ["redis://:{{env.HOSTS_0_PASSWORD}}@a"]'],
  ['n: 1\nsecret: |\n  hunter2\nm: 2', 'n: 1\nsecret: |\n  {{env.SECRET}}\nm: 2'],
  ['port 1\nrequirepass hunter2', 'port 1\nrequirepass {{env.REQUIREPASS | redis}}'],
  ['port 1\n# masterauth hunter2', 'port 1\n# masterauth '],
  ['user me on >hunter2 ~*', 'user me on >{{env.USER_PASSWORD}} ~*'],
  ['sentinel auth-pass main hunter2', 'sentinel auth-pass main {{env.SENTINEL_AUTH_PASS}}'],
  ['proxy_set_header X-Api-Key hunter2;', 'proxy_set_header X-Api-Key {{env.PROXY_SET_HEADER_X_API_KEY}};'],
  ['x = None\ntoken = "a" "hunter2"', 'x = None\ntoken = "{{env.TOKEN}}"'],
  ['PASS_PROD=hunter2', 'PASS_PROD={{env.PASS_PROD | env}}'],
  ['ACCESSTOKEN=hunter2', 'ACCESSTOKEN={{env.ACCESSTOKEN | env}}'],
  ['db: root:hunter2@tcp(db:3306)/x', 'db: root:{{env.DB_PASSWORD}}@tcp(db:3306)/x'],
  ['dsn: https://0123456789hunter2@host/1', 'dsn: https://{{env.DSN_PASSWORD}}@host/1'],
  [
    'to: https://hooks.slack.com/services/T/B/hunter2',
    'to: https://hooks.slack.com/services/{{env.TO_PASSWORD}}',
  ],
  [`openai: sk-${'hunter2'.repeat(5)}`, 'openai: {{env.OPENAI_PASSWORD}}'],
  ['mysqlslap -phunter2 --concurrency=8', 'mysqlslap -p{{env.PASSWORD}} --concurrency=8'],
  ['redis-benchmark -a hunter2 -c 50', 'redis-benchmark -a {{env.A_PASSWORD}} -c 50'],
  ['db.password=hunter2', 'db.password={{env.DB_PASSWORD | properties}}'],
  [
    "import os\ntoken = os.getenv('TOKEN', 'hunter2')",
    "import os\ntoken = os.getenv('TOKEN', {{env.TOKEN_1 | python('')}})",
  ],
  ['n = 1\n# password = hunter2', 'n = 1\n# password = '],
])('%j is stored as %j', (text, template) => {
  const file = readConfigFile(text);
  expect(templateOf(file, new Set())).toBe(template);
  expect(JSON.stringify(entriesWithoutSecrets(file))).not.toMatch(/ter2|123456/);
});

test('what only sounds like a secret is kept', () => {
  const text =
    'sort_key: created_at\nmetric_key: val/acc\norder_key: -createdAt\npass: 2\nmax_tokens: 4096\neos_token: </s>\nauth: none\npassword: ${DB}';
  expect(templateOf(readConfigFile(text), new Set())).toBe(text);
});
