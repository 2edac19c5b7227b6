import { expect, it } from 'vitest';
import { settingsModule } from './settings';

it("Python's types name every setting", async () => {
  await expect(settingsModule()).toMatchFileSnapshot('../../python/src/paretoscope/_settings.py');
});
