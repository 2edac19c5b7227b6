import { say } from '../cli/output/terminal';
import { reportWarnings } from '../cli/output/warnings';
import { keyHider } from '../evaluators/node/secrets';
import type { RunEvent } from '../searches/events';
import { searchKindOf, type SearchKind } from '../searches/table';
import type { Channel } from './channel';
import { openConfigSearch } from './searches/config-search';
import { PythonFunction } from './function';
import { problemFrom, type Opening } from './opening';
import { reportProgress } from './progress';
import { RunLog } from './run-log';
import type { OpenSearch, Wiring } from './searches/search';

const OPENERS: Record<SearchKind, (wiring: Wiring) => Promise<OpenSearch>> = {
  pareto: openConfigSearch,
  prompt: async (wiring) => (await import('./searches/prompt-search')).openPromptSearch(wiring),
};

/** The run that Python has opened: the library's, with its log in a file and its functions in Python. */
export class HostedRun {
  /** What the run has recorded since it was opened, which is more than the log has if a write failed. */
  private readonly recorded: RunEvent[] = [];
  private finishing: Promise<void> | undefined;

  private constructor(
    readonly opened: OpenSearch,
    readonly log: RunLog,
    readonly measure: PythonFunction | null,
    readonly ending: AbortController,
    /** A result comes from the process that holds the keys, so the text of an exception may quote one. */
    readonly hideKeys: (value: unknown) => unknown,
  ) {
    opened.run.on('*', (event) => this.recorded.push(event));
  }

  static async open(opening: Opening, channel: Channel): Promise<HostedRun> {
    const { source, model, task_model, notices } = opening;
    const ending = new AbortController();
    const problem = problemFrom(opening.problem);
    const keys = [model, task_model].flatMap((each) =>
      typeof each === 'object' && each?.key ? each.key : [],
    );
    const hideKeys = keyHider(keys, process.env);
    const measure = source === null ? null : new PythonFunction(channel, source, hideKeys);
    const log = await RunLog.open(opening.log);
    const common = {
      signal: ending.signal,
      resume: log.text,
      save: log.save,
      ...(notices.includes('candidate') && {
        onCandidate: (candidate: unknown) => channel.notify('candidate', { candidate }),
      }),
    };
    try {
      const opened = await OPENERS[searchKindOf(problem)]({ opening, problem, channel, measure, common });
      const { run } = opened;
      const sendParameters = (): void =>
        channel.notify('parameters', { parameters: run.state.problem.parameters });
      sendParameters();
      run.on('problem-revised', sendParameters);
      reportWarnings(run);
      run.on('call-failed', ({ message }) => say(`warning: a call to the model failed: ${message}`));
      if (notices.includes('progress')) reportProgress(run, channel);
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
