import { withheldPermission } from '../errors/local-network';
import { dispatcherFor } from './dispatcher';

/**
 * `fetch` that waits until its signal aborts, and that in Node follows the proxy variables. Node's own gives
 * up after five minutes of silence, which a slow model can spend on reading the prompt.
 */
export async function patientFetch(url: string, init: RequestInit): Promise<Response> {
  const withDispatcher = { ...init, dispatcher: dispatcherFor(url) };
  return fetch(url, withDispatcher).catch(async (error: unknown) => {
    const permission = init.signal?.aborted ? undefined : await withheldPermission(url);
    throw permission === undefined ? error : new TypeError(permission);
  });
}
