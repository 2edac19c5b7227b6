import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { loadPyodide } from 'pyodide';
import { servePython } from '../serve';

// Pyodide would take the current folder for its own, in a thread that was started from a text.
const indexURL = dirname(createRequire(import.meta.url).resolve('pyodide/package.json'));

parentPort?.on(
  'message',
  servePython(
    (reply) => parentPort?.postMessage(reply),
    (options) => loadPyodide({ ...options, indexURL }),
  ),
);
