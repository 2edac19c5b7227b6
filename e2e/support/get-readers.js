import { execa } from 'execa';
import { hasReaders, OWN_FOLDER, PYTHON } from './readers.js';

const run = execa({ stdio: 'inherit', reject: false, env: { DEBIAN_FRONTEND: 'noninteractive' } });

const WAYS = [
  () => run`${PYTHON} -m pip install --quiet --upgrade --target ${OWN_FOLDER} PyYAML tomli`,
  async () =>
    process.getuid?.() === 0 &&
    !(await run`apt-get update -qq`).failed &&
    run`apt-get install -y -qq python3 python3-yaml python3-tomli`,
];

for (const install of WAYS) if (!(await hasReaders())) await install();

if (!(await hasReaders())) {
  console.log('PyYAML could not be installed, so the test that reads config files with Python is skipped.');
  if (process.env.CI) process.exitCode = 1;
}
