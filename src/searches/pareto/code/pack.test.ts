import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Config } from '../../../problem/schema';
import type { RunState } from '../../../run/state/state';
import { packed } from './pack';
import { unpacked } from './unpack';

test('each of a line of versions comes back from the log as it was', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '🙂', '🙃'), maxLength: 30 });
  const property = fc.property(text, fc.array(text, { minLength: 1 }), (source, versions) => {
    const candidates: { id: number; config: Config }[] = [];
    const parameters = { program: { type: 'code', file: 'a', source } };
    const state = { problem: { parameters }, candidates } as unknown as RunState;
    for (const program of versions) {
      const logged = packed(state, { config: { program, n: 1 }, parents: [candidates.length] });
      expect(JSON.stringify(logged)).not.toContain('\\ud');
      candidates.push({ id: candidates.length + 1, config: unpacked(state, logged).config });
    }
    expect(candidates.map(({ config }) => config)).toEqual(versions.map((program) => ({ program, n: 1 })));
  });
  fc.assert(property, { seed: 1 });
});
