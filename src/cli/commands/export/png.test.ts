import { expect, test } from 'vitest';
import { svgOf, textAt } from '../../../formats/chart/markup';
import { pngOf } from './png';

const FONTS = new URL('../../../../node_modules/@fontsource-variable/inter/files/', import.meta.url);
const drawn = async (text) => Buffer.from(await pngOf(svgOf(40, 20, '', [textAt(4, 14, text)]), FONTS));

test('no sign that the charts use is drawn as a missing glyph', async () => {
  const box = await drawn('漢');
  expect(box.equals(await drawn('字'))).toBe(true);
  for (const sign of '≤≥±…−×·%') expect(box.equals(await drawn(sign)), sign).toBe(false);
});
