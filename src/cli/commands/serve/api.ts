import type { RequestListener } from 'node:http';
import { isList, isRecord } from '../../../base/json';
import { quote } from '../../../base/wording';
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
import { HttpError, jsonApi } from './json-api';

/** The routes under `/api/`, through which a page reads the problem and has its command run. */
export function serveApi(problem: Problem, parts: OpenEvaluator, token: string): RequestListener {
  const { queueStatus, start, fingerprint } = parts.evaluator;
  const identity =
    queueStatus()?.fingerprint ?? (factsOf(problem.evaluator).needsMachine ? identityOf(problem) : null);
  // A run that came back through an export no longer names the command's directory.
  const exported = identityOf(fromStored(sharedProblem(toStored(problem))));
  const jobs = new ServedJobs(problem, parts);

  return jsonApi(token, async (route, body, signal) => {
    if (route === 'problem') return toStored(problem);
    if (route === 'queue') return queueStatus();
    if (route === 'ended')
      return jobs.ended(isList(body.ids) ? body.ids.map(String) : [], isRecord(body.known) ? body.known : {});
    if (route === 'cancel') return jobs.cancel(String(body.id), body.early === true);
    if (!['start', 'fingerprint', 'inspect', 'evaluate'].includes(route))
      throw new HttpError(404, 'There is no such route.');
    // With a queue, workers measure, and the page asks this machine's command only to inspect.
    const inspectsBesideQueue = route !== 'evaluate' && body.identity === identityOf(problem);
    if (
      identity === null ||
      (body.identity !== identity && body.identity !== exported && !inspectsBesideQueue)
    ) {
      throw new HttpError(
        409,
        `This server runs the command of ${quote(problem.name)}, and the run has another command, directory, objectives or steps. Serve the run's own problem file, or resume its log on the command line.`,
      );
    }
    if (route === 'start') return start(new AbortController().signal);
    if (route === 'fingerprint') return fingerprint(new AbortController().signal);
    if (route === 'inspect') {
      const { data: config } = jobRequestSchema.shape.config.safeParse(body.config);
      if (!config) throw new HttpError(400, 'An inspection needs a config.');
      const faults = faultsIn(problem.parameters, config);
      // The run has checked the config, so a narrower problem here is reported when it is measured.
      return faults.length > 0 ? {} : parts.evaluator.inspect(config, signal);
    }
    const { data: job } = jobRequestSchema.safeParse(body);
    if (!job) throw new HttpError(400, 'A job needs an id, a config and a seed.');
    return problem.steps ? jobs.progressOf(job, Number(body.known) || 0) : jobs.outcomeOf(job);
  });
}
