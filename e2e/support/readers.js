import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

/** Where the Python packages go that read the tests' config files. */
export const OWN_FOLDER = fileURLToPath(new URL('../../.cache/python-readers', import.meta.url));

export const PYTHON = process.env.PYTHON ?? 'python3';
export const WITH_READERS = { PYTHONPATH: OWN_FOLDER };

/** Whether Python has PyYAML, and tomli or its copy in the standard library of 3.11 and later. */
export async function hasReaders() {
  const { failed } = await execa(
    PYTHON,
    ['-c', 'import sys, yaml; __import__("tomllib" if sys.version_info >= (3, 11) else "tomli")'],
    { env: WITH_READERS, reject: false },
  );
  return !failed;
}
