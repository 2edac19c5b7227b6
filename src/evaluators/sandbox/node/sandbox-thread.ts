import { parentPort } from 'node:worker_threads';
import { serveSandbox } from '../serve';

parentPort?.on(
  'message',
  serveSandbox((reply) => parentPort?.postMessage(reply)),
);
