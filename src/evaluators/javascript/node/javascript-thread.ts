import { parentPort } from 'node:worker_threads';
import { serveJavaScript } from '../serve';

parentPort?.on(
  'message',
  serveJavaScript((reply) => parentPort?.postMessage(reply)),
);
