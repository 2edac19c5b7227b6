import { isList, isRecord, mapValues } from '../base/json';
import type * as Api from '../library/api';
import type { Channel } from './channel';

type Job = Omit<Api.Job, 'report'> & Partial<Pick<Api.Job, 'report'> & Pick<Api.RowJob, 'examples'>>;
type Measure = (...values: unknown[]) => Promise<unknown>;

const NO_STEPS =
  'job.report does nothing, since the problem has no "steps". To stop bad evaluations early, set "steps" to the length of a whole one, such as its number of epochs.';

/** A function that the user wrote in Python, in the form in which the library takes one. */
export class PythonFunction {
  private readonly running = new Map<number, Job>();
  private warnedOfSteps = false;

  constructor(
    private readonly channel: Channel,
    private readonly source: string,
    private readonly hideKeys: (value: unknown) => unknown,
  ) {}

  /** The library gives the job last, after a config, or after a prompt's texts and a row. */
  measuring(problem: unknown): Measure {
    const measure: Measure = async (...values) => {
      const job = values.pop() as Job;
      const { seed, examples = [], signal } = job;
      const { call, answer } = this.channel.call('evaluate', { values, seed, examples });
      const abort = (): void => this.channel.notify('abort', { call });
      signal.addEventListener('abort', abort);
      this.running.set(call, job);
      const result = await answer;
      this.running.delete(call);
      signal.removeEventListener('abort', abort);
      return byName(this.hideKeys(result), problem);
    };
    // The run's fingerprint is of the function's text.
    measure.toString = () => this.source;
    return measure;
  }

  /** If the evaluation is to stop, Python has been told so by the time that this resolves. */
  async report(problem: object, call: number, step: number, values: Api.StepValues): Promise<void> {
    if (!('steps' in problem && problem.steps) && !this.warnedOfSteps) {
      this.warnedOfSteps = true;
      this.channel.notify('said', { text: NO_STEPS });
    }
    await this.running.get(call)?.report?.(step, values);
  }
}

/** A Python function may return its objectives in their order, as a tuple. In Python, a bool is a number too. */
export function byName(result: unknown, problem: unknown): unknown {
  const objectives =
    isRecord(problem) && isList(problem.objectives) ? problem.objectives : [{ name: 'score' }];
  const names = objectives.filter(isRecord).map(({ name }) => String(name));
  const named =
    isList(result) && result.length === names.length
      ? Object.fromEntries(names.map((name, index) => [name, result[index]]))
      : result;
  if (!isRecord(named)) return named;
  return mapValues(named, (value, name) =>
    typeof value === 'boolean' && names.includes(name) ? Number(value) : value,
  );
}
