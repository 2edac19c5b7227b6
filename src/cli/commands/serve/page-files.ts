import type { RequestListener, ServerResponse } from 'node:http';
import sirv from 'sirv';

/** A worker takes its policy from its own script's response. It may call any provider, but runs only our code. */
const WORKER_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src http: https:";

/** Serves the built page from its folder. No request, however malformed, ends the process. */
export function pageFiles(folder: string): RequestListener {
  // Files are looked up at each request, so that a rebuild needs no restart.
  const files = sirv(folder, { dev: true, etag: true, setHeaders });
  return (request, response) => {
    const { range } = request.headers;
    if (range !== undefined && !isWellFormed(range)) return void response.writeHead(416).end();
    // sirv misreads some valid ranges, such as the last 5 bytes, and a server may always send the whole file.
    if (!/^bytes=\d+-(?:[1-9]\d*)?$/.test(range ?? '')) delete request.headers.range;
    // A file may vanish while it is read, as in a rebuild.
    response.once('pipe', (file) => file.once('error', () => response.destroy()));
    try {
      files(request, response);
    } catch {
      if (response.headersSent) response.destroy();
      else response.writeHead(400).end();
    }
  };
}

function isWellFormed(range: string): boolean {
  const isOrdered = (part: string): boolean => {
    const [whole, first, last] = /^ *(\d{0,15})-(\d{0,15}) *$/.exec(part) ?? [];
    return (
      whole !== undefined && (first === '' ? Number(last) > 0 : last === '' || Number(first) <= Number(last))
    );
  };
  return range.startsWith('bytes=') && range.slice('bytes='.length).split(',').every(isOrdered);
}

function setHeaders(response: ServerResponse, path: string): void {
  const asset = path.startsWith('/assets/');
  response.setHeader('X-Content-Type-Options', 'nosniff');
  const framing = path === '/python.html' ? "frame-ancestors 'self'" : "frame-ancestors 'none'";
  response.setHeader('Content-Security-Policy', asset ? WORKER_POLICY : framing);
  // An asset's name holds its hash. From the cache, a run can start new threads even after this server has gone.
  if (asset) response.setHeader('Cache-Control', 'public, max-age=31536000, immutable');
}
