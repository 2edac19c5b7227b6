import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, RequestListener } from 'node:http';
import { isList, isRecord } from '../../../base/json';
import { inMegabytes, LIMITS } from '../../../base/limits';
import { parseJson } from '../../../base/parse-json';
import { messageOf, quote } from '../../../base/wording';
import type { OpenEvaluator } from '../../../evaluators/evaluator';
import { jobRequestSchema } from '../../../evaluators/job-request';
import { identityOf } from '../../../evaluators/served/evaluator';
import { sharedProblem } from '../../../formats/log/share';
import { faultsIn } from '../../../problem/config';
import { factsOf } from '../../../problem/evaluators/kinds';
import type { Problem } from '../../../problem/schema';
import { toStored } from '../../../problem/stored';
import { fromStored } from '../../../searches/table';
import { ServedJobs } from './jobs';

class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The routes under `/api/`, through which a page reads the problem and has its command run. */
export function serveApi(problem: Problem, parts: OpenEvaluator, token: string): RequestListener {
  const { queueStatus, start, fingerprint } = parts.evaluator;
  const identity =
    queueStatus()?.fingerprint ?? (factsOf(problem.evaluator).needsMachine ? identityOf(problem) : null);
  // A run that came back through an export no longer names the command's directory.
  const exported = identityOf(fromStored(sharedProblem(toStored(problem))));
  const jobs = new ServedJobs(problem, parts);

  async function answer(request: IncomingMessage): Promise<unknown> {
    authorise(request, token);
    const body = await bodyOf(request);
    if (request.url === '/api/problem') return toStored(problem);
    if (request.url === '/api/queue') return queueStatus();
    if (request.url === '/api/ended') return jobs.ended(isList(body.ids) ? body.ids.map(String) : []);
    if (request.url === '/api/cancel') return jobs.cancel(String(body.id));
    if (!['/api/start', '/api/fingerprint', '/api/inspect', '/api/evaluate'].includes(request.url ?? ''))
      throw new HttpError(404, 'There is no such route.');
    // With a queue, workers measure, and the page asks this machine's command only to inspect.
    const inspectsBesideQueue = request.url !== '/api/evaluate' && body.identity === identityOf(problem);
    if (
      identity === null ||
      (body.identity !== identity && body.identity !== exported && !inspectsBesideQueue)
    ) {
      throw new HttpError(
        409,
        `This server runs the command of ${quote(problem.name)}, and the run has another command, directory or objectives. Serve the run's own problem file, or resume its log on the command line.`,
      );
    }
    if (request.url === '/api/start') return start(new AbortController().signal);
    if (request.url === '/api/fingerprint') return fingerprint(new AbortController().signal);
    if (request.url === '/api/inspect') {
      const { data: config } = jobRequestSchema.shape.config.safeParse(body.config);
      if (!config) throw new HttpError(400, 'An inspection needs a config.');
      const faults = faultsIn(problem.parameters, config);
      // The run has checked the config, so a narrower problem here is reported when it is measured.
      return faults.length > 0 ? {} : parts.evaluator.inspect(config, new AbortController().signal);
    }
    const { data: job } = jobRequestSchema.safeParse(body);
    if (!job) throw new HttpError(400, 'A job needs an id, a config and a seed.');
    return jobs.outcomeOf(job);
  }

  return (request, response) => {
    const send = (status: number, body: unknown): void =>
      void response
        .writeHead(status, {
          'content-type': 'application/json',
          'cache-control': 'no-store',
          'x-content-type-options': 'nosniff',
        })
        .end(JSON.stringify(body ?? null));
    answer(request).then(
      (body) => send(200, body),
      (error: unknown) => send(error instanceof HttpError ? error.status : 503, { error: messageOf(error) }),
    );
  };
}

/** Throws unless the request comes from our own page, with the token. The server has checked `Host` already. */
function authorise({ headers, method }: IncomingMessage, token: string): void {
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) {
    throw new HttpError(403, 'Only the workbench at this address may ask.');
  }
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  if (!timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${token}`))) {
    throw new HttpError(401, 'The token is missing or wrong.');
  }
  if (method !== 'POST') throw new HttpError(405, 'Use POST.');
}

async function bodyOf(request: IncomingMessage): Promise<Readonly<Record<string, unknown>>> {
  const limit = 2 * LIMITS.problemBytes;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > limit)
      throw new HttpError(413, `The request passes the limit of ${inMegabytes(limit)}.`);
    chunks.push(chunk);
  }
  const body = parseJson(Buffer.concat(chunks).toString());
  if (!isRecord(body)) throw new HttpError(400, 'The request must be a JSON object.');
  return body;
}
