import { once } from 'node:events';
import { connect } from 'node:net';
import { networkInterfaces } from 'node:os';
import { nodeClock } from '../../../models/clock';
import { mayUseProxy } from '../../../models/transport/node/dispatcher';
import type { SpecOf } from '../../../problem/evaluators/kinds';
import type { Closable, Task } from '../../evaluator';
import { serviceEvaluator } from '../evaluator';

export function openService(spec: SpecOf<'url'>, task: Task): Closable {
  const { hostname, port, protocol } = new URL(spec.url);
  return serviceEvaluator(spec, task, {
    clock: nodeClock(spec.url, networkInterfaces),
    async knock(signal) {
      // Behind a proxy the service may be out of direct reach, so the first request has to tell.
      if (mayUseProxy(spec.url)) return;
      const socket = connect(
        Number(port || (protocol === 'https:' ? 443 : 80)),
        hostname.replace(/^\[|\]$/g, ''),
      );
      await once(socket, 'connect', { signal }).finally(() => socket.destroy());
    },
  });
}
