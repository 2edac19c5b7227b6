import { say } from '../cli/output/terminal';
import { reportWarnings } from '../cli/output/warnings';
import { keyHider } from '../evaluators/node/secrets';
import type * as Api from '../library/api';
import { IN_A_PROGRAM } from '../library/function-evaluator';
import { openRun, type OpenRun } from '../library/open-run';
import { sessionOn } from '../library/session';
import type { RunEvent } from '../searches/events';
import type { Channel } from './channel';
import { byName, PythonFunction } from './function';
import type { LiveWorkbench } from './live';
import { modelFrom, problemFrom, type Opening } from './opening';
import { reportProgress } from './progress';
import { RunLog } from './run-log';
import { settingOptions } from './settings';

/** The run that Python has opened: the library's, with its log in a file and its functions in Python. */
export class HostedRun {
  readonly session: Api.Session;
  workbench: LiveWorkbench | null = null;
  /** What the run has recorded since it was opened, which is more than the log has if a write failed. */
  private readonly recorded: RunEvent[] = [];
  private finishing: Promise<void> | undefined;

  private constructor(
    readonly opened: OpenRun<Api.Problem>,
    readonly log: RunLog,
    /** Null for a session. */
    readonly measure: PythonFunction | null,
    readonly ending: AbortController,
    /** A result comes from the process that holds the keys, so the text of an exception may quote one. */
    readonly hideKeys: (value: unknown) => unknown,
  ) {
    this.session = sessionOn(opened, ending.signal);
    opened.run.on('*', (event) => this.recorded.push(event));
  }

  static async open(opening: Opening, channel: Channel): Promise<HostedRun> {
    const { source, model, revise, notices } = opening;
    const ending = new AbortController();
    const { signal } = ending;
    const ask = async (text: string, about: object): Promise<string | null> =>
      (await channel.call('chat', () => ({ text, ...about }), signal)) as string | null;
    const problem = problemFrom(opening.problem);
    const connection = model === 'chat' ? { provider: model, ask } : model && modelFrom(model);
    const options: Api.SearchOptions = {
      ...settingOptions(opening.settings),
      signal,
      model: connection ?? undefined,
      trials: opening.trials.map((trial) => ({
        ...trial,
        result: byName(trial.result, problem),
      })) as Api.SearchOptions['trials'],
      revise: revise === 'ask' ? (revision) => channel.call('revise', () => revision, signal) : revise,
      ...(notices.includes('candidate') && {
        onCandidate: (candidate) => channel.notify('candidate', { candidate }),
      }),
    };
    const log = await RunLog.open(opening.log);
    try {
      const spec = source === null ? ({ manual: true } as const) : IN_A_PROGRAM;
      const opened = await openRun(problem, spec, { ...options, resume: log.text, save: log.save });
      const { run } = opened;
      const sendParameters = (): void =>
        channel.notify('parameters', { parameters: run.state.problem.parameters });
      sendParameters();
      run.on('problem-revised', sendParameters);
      reportWarnings(run);
      run.on('call-failed', ({ message }) => say(`warning: a call to the model failed: ${message}`));
      if (notices.includes('progress')) reportProgress(run, channel);
      const keys = connection && 'key' in connection ? [connection.key ?? ''] : [];
      const hideKeys = keyHider(keys, process.env);
      const measure = source === null ? null : new PythonFunction(channel, source, hideKeys);
      return new HostedRun(opened, log, measure, ending, hideKeys);
    } catch (error) {
      await log.close();
      throw error;
    }
  }

  /** Writes the whole run to a new file. */
  saveAs(path: string): Promise<void> {
    const refused = this.recorded.filter(({ seq }) => seq >= this.log.events.length);
    return this.log.copyTo(path, refused);
  }

  /** Pauses the run for good, and lets go of its file. Its workbench can still be read. */
  finish(): Promise<void> {
    this.ending.abort();
    return (this.finishing ??= this.opened.run.pause().then(() => this.log.close()));
  }
}
