import { once } from 'node:events';
import { connect } from 'node:net';
import { networkInterfaces } from 'node:os';
import { nodeClock } from '../../../models/clock';
import { mayUseProxy } from '../../../models/transport/dispatcher';
import type { Network } from '../../host';

export function networkFor(url: string): Network {
  const { hostname, port, protocol } = new URL(url);
  const address = {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || (protocol === 'https:' ? 443 : 80)),
  };
  return {
    clock: nodeClock(url, networkInterfaces),
    async checkConnection(signal) {
      // Behind a proxy the service may be out of direct reach, so the first request has to tell.
      if (mayUseProxy(url)) return;
      const socket = connect(address);
      await once(socket, 'connect', { signal }).finally(() => socket.destroy());
    },
  };
}
