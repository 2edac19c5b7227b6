import { parentPort } from 'node:worker_threads';
import { loadPyodide } from 'pyodide';
import { servePython } from '../evaluators/python/serve';

parentPort?.on(
  'message',
  servePython((reply) => parentPort?.postMessage(reply), loadPyodide),
);
