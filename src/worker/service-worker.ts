/**
 * Keeps the page for use offline. A load gets the newest version from the server, and an open page goes on with
 * its own files. A new service worker takes over, and drops those, only when every page has closed.
 */

/** The build puts this before the script. */
declare const BUILD: { readonly version: string; readonly files: readonly string[] };

/** The DOM's types and a service worker's can't be loaded together, so these are the parts that are used. */
interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const scope = self as unknown as {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const HOME = scope.registration.scope;
/** Copies of the page at other paths of the same site have caches of their own. */
const CACHE_PREFIX = `paretoscope ${HOME} `;
const CACHE = CACHE_PREFIX + BUILD.version;
/** A network that is up but silent must not keep the page from opening. */
const NETWORK_TIMEOUT_MS = 4000;

scope.addEventListener('install', (event) => {
  const requests = BUILD.files.map(
    (file) => new Request(HOME + file, { cache: file.startsWith('assets/') ? 'default' : 'no-cache' }),
  );
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

scope.addEventListener('activate', (event) =>
  event.waitUntil(dropOlderVersions().then(() => scope.clients.claim())),
);

scope.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(HOME)) return;
  const path = request.url.slice(HOME.length).replace(/[?#].*/, '');
  if (path.startsWith('assets/')) event.respondWith(cacheFirst(request));
  else if (path === '' || BUILD.files.includes(path)) event.respondWith(networkFirst(request, path));
});

/** An asset's name holds its hash, so any version's copy will do. */
async function cacheFirst(request: Request): Promise<Response> {
  const cached = await caches.match(request.url, { ignoreVary: true });
  if (cached) return cached;
  const response = await fetch(request);
  if (response.ok) await (await caches.open(CACHE)).put(request.url, response.clone()).catch(() => undefined);
  return response;
}

async function networkFirst(request: Request, path: string): Promise<Response> {
  const copies = (await versions()).map((cacheName) =>
    caches.match(HOME + (path === 'index.html' ? '' : path), { cacheName, ignoreVary: true }),
  );
  const cached = (await Promise.all(copies)).findLast(Boolean);
  const fetched = fetch(request, { cache: 'no-cache' });
  if (!cached) return fetched;
  const late = new Promise<Response>((resolve) => setTimeout(() => resolve(cached), NETWORK_TIMEOUT_MS));
  return Promise.race([
    fetched.then(
      (response) => (response.status < 500 ? response : cached),
      () => cached,
    ),
    late,
  ]);
}

/** The caches' names, from the oldest. */
async function versions(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

async function dropOlderVersions(): Promise<void> {
  const names = await versions();
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}
