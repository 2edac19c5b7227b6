import { expect, test } from 'vitest';
import { readProse } from './insights';
test('points are read from among prose, and those that are whole from a reply that was cut off', () => {
  const text = 'Here: {"points": ["Keep batch low.", "Keep batch low.", "- Prefer int8.", "Avoid fp';
  expect(readProse({ text, cutOff: true })).toBe('- Keep batch low.\n- Prefer int8.');
  expect(readProse({ text: `${text}16."]} Done.`, cutOff: false })).toMatch(/int8.\n- Avoid fp16.$/);
});
