import { execa } from 'execa';
import { findQueueServer, OWN_FOLDER } from './queue-server.js';

const run = execa({ stdio: 'inherit', reject: false, env: { DEBIAN_FRONTEND: 'noninteractive' } });

/** The tests start servers of their own on free ports, so only the program is needed. */
const WAYS = [
  async () =>
    process.getuid?.() === 0 &&
    !(await run`apt-get update -qq`).failed &&
    run`apt-get install -y -qq redis-server`,
  () => run`micromamba create -y -q -p ${OWN_FOLDER} -c conda-forge valkey-server`,
  () => run`conda create -y -q -p ${OWN_FOLDER} -c conda-forge valkey-server`,
  () => run`brew install valkey`,
];

for (const install of WAYS) if (!findQueueServer()) await install();

if (findQueueServer()) {
  console.log(`The queue server for the tests is ${findQueueServer()}`);
} else {
  console.log('No valkey-server or redis-server could be installed, so the tests of the queue are skipped.');
  if (process.env.CI) process.exitCode = 1;
}
