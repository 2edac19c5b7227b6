import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { findBrowser } from './browser.js';

const run = execa({ stdio: 'inherit', preferLocal: true, env: { DEBIAN_FRONTEND: 'noninteractive' } });
const debian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

if (!findBrowser()) {
  console.log('No Chrome or Chromium was found, so one is being installed. CHROME_PATH names another.');
  if (debian && process.getuid?.() === 0) {
    await run`apt-get update -qq`;
    const install = (name) => run`apt-get install -y -qq --no-install-recommends ${name} fonts-dejavu-core`;
    await install('chromium-headless-shell').catch(() => install('chromium'));
  } else {
    await run`playwright install --no-shell chromium`;
  }
}
console.log(`The browser for the tests is ${findBrowser()}`);
