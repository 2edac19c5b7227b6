import { beforeEach, expect, it } from 'vitest';
import { CONNECTIONS, knownKey, NO_CONNECTION, saveConnection } from './store';

const at = (baseUrl, key) => ({ provider: 'compatible', baseUrl, key, model: 'm' });
const save = (role, ...connection) =>
  saveConnection(role, { connection: at(...connection), remember: false, price: null });
const keys = () => Object.values(CONNECTIONS).map((store) => store.getState().connection.key);

beforeEach(() => {
  for (const store of Object.values(CONNECTIONS)) store.setState(NO_CONNECTION);
  save('main', 'https://a.test/v1', 'first');
});

it("offers the main model's key to the task model at the same address alone", () => {
  expect(['https://a.test/v1/', 'https://b.test/v1'].map((url) => knownKey('task', at(url, '')))).toEqual([
    'first',
    '',
  ]);
});

it('replaces and forgets a key that both models share in one step', () => {
  save('task', 'https://a.test/v1', 'first');
  save('main', 'https://a.test/v1', 'second');
  expect(keys()).toEqual(['second', 'second']);
  save('task', 'https://a.test/v1', '');
  expect(keys()).toEqual(['', '']);
});

it.each([
  ['https://a.test/v1', 'own'],
  ['https://b.test/v1', 'first'],
])('leaves the task model at %s its key %s', (url, key) => {
  save('task', url, key);
  save('main', 'https://a.test/v1', 'second');
  expect(keys()).toEqual(['second', key]);
});
