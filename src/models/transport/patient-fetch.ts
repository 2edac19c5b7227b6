interface Dispatcher {
  dispatch(options: object, handler: object): unknown;
}

/** Where undici, the client behind Node's `fetch`, shares its connections between its versions. */
function sharedDispatcher(version: 1 | 2): Dispatcher | undefined {
  const found: unknown = Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${version}`));
  return isDispatcher(found) ? found : undefined;
}

function isDispatcher(value: unknown): value is Dispatcher {
  return typeof value === 'object' && value !== null && 'dispatch' in value;
}

/**
 * `fetch` that waits until its signal aborts. Node's own gives up after five minutes of silence, which a
 * slow model can spend on reading the prompt. Where there is no undici, this is plain `fetch`.
 */
export function patientFetch(url: string, init: RequestInit): Promise<Response> {
  // Node loads undici at the first use of one of its classes.
  const headers = new Headers(init.headers);
  const shared = sharedDispatcher(1);
  const dispatcher: Dispatcher | undefined = shared && {
    dispatch(options, handler) {
      const matching = ('onRequestStart' in handler ? sharedDispatcher(2) : undefined) ?? shared;
      return matching.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
    },
  };
  const patient = { ...init, headers, dispatcher };
  return fetch(url, patient);
}
