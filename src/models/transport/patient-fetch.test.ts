import { expect, it, onTestFinished, vi } from 'vitest';
import { scriptedModel } from '../../test-support/provider-harness';

it("turns off Node's own limits on a silent server", async () => {
  const { ask } = await scriptedModel('compatible', ['ok']);
  await ask();
  const shared = [2, 1].map((version) => globalThis[Symbol.for(`undici.globalDispatcher.${version}`)]);
  const spies = shared.filter(Boolean).map((dispatcher) => vi.spyOn(dispatcher, 'dispatch'));
  onTestFinished(() => vi.restoreAllMocks());
  expect((await ask()).text).toBe('ok');
  const [options] = spies.flatMap((spy) => spy.mock.calls)[0];
  expect(options).toMatchObject({ headersTimeout: 0, bodyTimeout: 0 });
});
