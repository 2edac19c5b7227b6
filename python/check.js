/** Builds the wheel, installs it in a new environment outside the checkout, and runs ruff, mypy and pytest. */
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

const onWindows = process.platform === 'win32';
const system = process.env.PYTHON ?? (onWindows ? 'python' : 'python3');
const folder = mkdtempSync(join(tmpdir(), 'paretoscope-python-'));
const python = join(folder, onWindows ? 'Scripts' : 'bin', 'python');
const run = execa({
  cwd: import.meta.dirname,
  stdio: 'inherit',
  // On models as small as the guide's, more threads of linear algebra only wait for each other.
  env: { DEBIAN_FRONTEND: 'noninteractive', PIP_DISABLE_PIP_VERSION_CHECK: '1', OMP_NUM_THREADS: '1' },
});

/** Debian leaves the maker of environments out of its Python. */
async function getPython() {
  if (!(await execa({ reject: false })`${system} -c ${'import ensurepip'}`).failed) return;
  if (process.getuid?.() !== 0)
    throw new Error('The tests need Python 3.10 or later, with venv. Install it, or name it in PYTHON.');
  await run`apt-get update -qq`;
  await run`apt-get install -y -qq python3-venv`;
}

/** Lets all of them end, so that each prints its findings and none outlives the folder. */
async function together(...commands) {
  const failure = (await Promise.allSettled(commands)).find(({ status }) => status === 'rejected');
  if (failure) throw failure.reason;
}

try {
  await getPython();
  await run`${system} -m venv ${folder}`;
  const install = ['-m', 'pip', 'install', '--quiet', '--no-compile'];
  await together(
    run`${python} ${install} -r requirements-test.txt`,
    run`${python} -m pip wheel --quiet --no-deps --wheel-dir ${folder} .`,
  );
  const wheel = readdirSync(folder).find((name) => name.endsWith('.whl'));
  await run`${python} ${install} ${join(folder, wheel)}`;
  await together(
    run`${python} -m ruff check`,
    run`${python} -m ruff format --check`,
    run`${python} -m mypy`,
    run`${python} -m pytest -q --ignore tests/test_guide.py`,
    run`${python} -m pytest -q tests/test_guide.py`,
  );
} catch (error) {
  console.error(error.shortMessage ?? error.message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
