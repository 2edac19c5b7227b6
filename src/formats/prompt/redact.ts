import { newId } from '../../base/id';
import { asText } from '../../base/json';
import { digestOf } from '../../models/digest';
import type { RunEvent } from '../../run/log/events';
import { PARTS, type PromptProblem } from '../../searches/prompt/problem/schema';
import { rowById } from '../../searches/prompt/state/state';

/**
 * A prompt run's log for sharing. The candidates and every number stay, and any text that may hold the user's
 * data is a hash. Its salt is thrown away, so equal texts can be told as equal, but a label can't be guessed.
 */
export function redactedLog(events: readonly RunEvent[]): RunEvent[] {
  const [first] = events;
  if (first?.type !== 'run-created' || !('kind' in first.problem))
    throw new Error('Only the log of a prompt run can be redacted.');
  const { problem } = first;
  const salt = newId() + newId();
  const hash = (text: string): string => text && `#${digestOf(salt + text).sha256.slice(0, 16)}`;
  const row = (id: string): string => String(rowById(problem, id).number);

  const redact = (event: RunEvent): RunEvent => {
    switch (event.type) {
      case 'run-created':
        return { ...event, id: newId(), problem: withoutData(problem, hash, row) };
      case 'iteration-began':
        return { ...event, plan: { ...event.plan, rows: event.plan.rows.map(row) } };
      case 'iteration-skipped':
        return event.skip.reason === 'failed'
          ? { ...event, skip: { reason: 'failed', message: 'The reflection failed.' } }
          : event;
      case 'prompt-proposed':
        return { ...event, copied: event.copied.map(row) };
      case 'row-scored': {
        const { output, feedback, earlier, error } = event.result;
        const texts = {
          output: hash(output),
          feedback: hash(feedback),
          earlier: earlier?.map(hash),
          error: error && { ...error, message: hash(error.message) },
        };
        return { ...event, row: row(event.row), result: { ...event.result, ...texts } };
      }
      case 'call-started':
        return {
          ...event,
          system: '',
          prompt: '',
          digest: event.digest && { ...event.digest, sha256: hash(event.digest.sha256) },
        };
      case 'call-finished':
        return { ...event, reply: { ...event.reply, text: hash(event.reply.text) } };
      case 'call-failed':
        return { ...event, message: hash(event.message) };
      case 'call-retried':
      case 'evaluation-retried':
        return { ...event, detail: hash(event.detail) };
      case 'note-written':
        return { ...event, text: hash(event.text) };
      case 'run-stopped':
        return ['provider', 'evaluator', 'failure', 'stalled', 'error', 'storage'].includes(event.reason)
          ? { ...event, message: 'The cause is redacted.' }
          : event;
      default:
        return event;
    }
  };
  return events.map(redact);
}

/** The user's code goes too, since it may hold answers, addresses or paths. */
function withoutData(
  problem: PromptProblem,
  hash: (text: string) => string,
  row: (id: string) => string,
): PromptProblem {
  const dataset: PromptProblem['dataset'] = { train: [], validation: [], test: [] };
  for (const part of PARTS) {
    dataset[part] = problem.dataset[part].map(({ id, fields }) => ({
      id: row(id),
      fields: Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, hash(asText(value))])),
    }));
  }
  const { metric } = problem;
  return {
    ...problem,
    dataset,
    evaluator: undefined,
    metric:
      metric?.type === 'code'
        ? { type: 'code', language: metric.language, source: hash(metric.source), goal: metric.goal }
        : metric,
    sealed: problem.sealed ?? 'redacted',
  };
}
