import { once } from 'node:events';
import { connect } from 'node:net';
import { networkInterfaces } from 'node:os';
import { nodeClock } from '../../../models/clock';
import type { SpecOf } from '../../../problem/evaluator';
import type { Closable, Task } from '../../evaluator';
import { serviceEvaluator } from '../evaluator';

export function openService(spec: SpecOf<'url'>, task: Task): Closable {
  const { hostname, port, protocol } = new URL(spec.url);
  return serviceEvaluator(spec, task, {
    clock: nodeClock(spec.url, networkInterfaces),
    async knock(signal) {
      const socket = connect(
        Number(port || (protocol === 'https:' ? 443 : 80)),
        hostname.replace(/^\[|\]$/g, ''),
      );
      await once(socket, 'connect', { signal }).finally(() => socket.destroy());
    },
  });
}
