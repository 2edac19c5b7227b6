import type * as Undici from 'undici';
import { ignoringErrors } from '../../base/errors';
import { isLoopback } from '../loopback';

const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY'];

/** This file also runs in browsers, which have no `process`. */
const { process: node } = globalThis as { process?: NodeJS.Process };

const agents: { direct?: Undici.Dispatcher; proxied?: Undici.Dispatcher } = {};

/** Whether a request to this URL may go through a proxy. undici then also consults `NO_PROXY`. */
export function mayUseProxy(url: string): boolean {
  return !isLoopback(url) && PROXY_VARIABLES.some((name) => node?.env[name]);
}

/** The `dispatcher` option for Node's `fetch`, or undefined where undici can't be loaded, as in a browser. */
export function dispatcherFor(url: string): Undici.Dispatcher | undefined {
  const undici = loadUndici();
  if (!undici) return undefined;
  if (!mayUseProxy(url)) return (agents.direct ??= withoutTimeouts(new undici.Agent()));
  try {
    // Most proxies open tunnels only to port 443, so plain HTTP is sent without one.
    return (agents.proxied ??= withoutTimeouts(new undici.EnvHttpProxyAgent({ proxyTunnel: false })));
  } catch {
    // The variable's value is left out, since it may hold a password.
    throw new Error('HTTPS_PROXY or HTTP_PROXY is not an address such as http://proxy.example:3128');
  }
}

/** No bundler follows this, so undici stays out of the page, and the library's one build runs anywhere. */
function loadUndici(): typeof Undici | undefined {
  const load = (): unknown => node?.getBuiltinModule('node:module').createRequire(import.meta.url)('undici');
  return ignoringErrors(load) as typeof Undici | undefined;
}

/** The limits are lifted for each request, because an agent's own options don't reach a proxy for plain HTTP. */
function withoutTimeouts(agent: Undici.Dispatcher): Undici.Dispatcher {
  return agent.compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
}
