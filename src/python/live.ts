import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { HttpError, jsonApi } from '../cli/commands/serve/json-api';
import { listenWithWorkbench } from '../cli/commands/workbench';
import { say } from '../cli/output/terminal';
import { refuseIf } from '../engine/refusal';
import { reviseRun } from '../library/revise';
import type { Stop, StopReason } from '../run/limits/stop';
import type { RunEvent } from '../searches/events';
import type { Halt, RunRequest } from '../worker/api';
import type { HostedRun } from './hosted-run';

/** The stops that a person causes in the page. The program waits until that person resumes or stops the run. */
const HELD: readonly StopReason[] = ['paused', 'approval', 'stepped'];
/** These belong to the program, which has the threads and the model. */
const PROGRAMS_SETTINGS = ['concurrency', 'chat', 'price', 'taskPrice'];

const EVENTS_AN_ANSWER = 2000;
const ANSWER_WITHIN_MS = 10_000;
/** How long the program's end waits for a page that is reading, and for one that is still being opened. */
const DELIVERY_MS = { reading: 2000, opening: 10_000 };

/** The workbench on a run that stays in this process. A page copies the run's events, and sends its commands here. */
export class LiveWorkbench {
  url = '';
  /** It emits `grew` for a new event, `read` when a page asks for events, and `over` when the program may go on. */
  private readonly changes = new EventEmitter().setMaxListeners(0);
  /** The last event that a page has stored. It is null until one asks. */
  private stored: number | null = null;

  private constructor(private readonly hosted: HostedRun) {
    hosted.opened.run.on('*', () => this.changes.emit('grew'));
  }

  static async open(hosted: HostedRun, port: number | undefined): Promise<LiveWorkbench> {
    const workbench = new LiveWorkbench(hosted);
    const token = randomBytes(24).toString('base64url');
    const api = jsonApi(token, (route, body) => workbench.answer(route, body));
    workbench.url = (await listenWithWorkbench(port, { api, route: `#/live/${token}` })).url;
    return workbench;
  }

  /** Resolves at once unless a person holds the run, and then when the run has ended or the program ends it. */
  async whileHeld({ reason }: Stop): Promise<void> {
    const { signal } = this.hosted.ending;
    if (!HELD.includes(reason) || signal.aborted) return;
    say('The run is paused in the workbench. Resume it or stop it there.');
    await once(this.changes, 'over', { signal }).catch(() => undefined);
  }

  /** Waits a short while for a page to have the last event. `expected` says that a browser has been opened. */
  async delivered(expected: boolean): Promise<void> {
    if (this.stored === null && !expected) return;
    const signal = AbortSignal.timeout(DELIVERY_MS[this.stored === null ? 'opening' : 'reading']);
    while ((this.stored ?? -1) < this.hosted.log.events.length - 1 && !signal.aborted)
      await once(this.changes, 'read', { signal }).catch(() => undefined);
  }

  private async answer(route: string, body: Readonly<Record<string, unknown>>): Promise<unknown> {
    const { opened } = this.hosted;
    const { run } = opened;
    if (route === 'run') return run.state.id;
    if (body.id !== run.state.id) throw new HttpError(409, 'This program has another run.');
    if (route === 'events') return this.eventsAfter(Number(body.after), body.stored === true);
    refuseIf(
      this.hosted.ending.signal.aborted &&
        'The program has finished with this run. To go on, call it again with the same log.',
    );
    if (route === 'perform') return this.perform(body.request as RunRequest).then(() => run.state.seq);
    if (route === 'retryNow' || route === 'retrySilent') {
      const { model, taskModel } = 'models' in opened ? opened.models() : {};
      for (const each of [model, taskModel]) each?.[route]?.();
      return null;
    }
    if (route === 'halt') return this.halt(body.how as Halt);
    throw new HttpError(404, 'There is no such route.');
  }

  /** Waits for an event if there is none yet. `stored` says that the page has those before them. */
  private async eventsAfter(seq: number, stored: boolean): Promise<RunEvent[]> {
    const { events } = this.hosted.log;
    if (stored) {
      this.stored = seq;
      this.changes.emit('read');
      if (events.length <= seq + 1) {
        await once(this.changes, 'grew', { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }).catch(
          () => undefined,
        );
        // Events come in bursts, and the page draws once for each answer.
        await sleep(50);
      }
    }
    return events.slice(seq + 1, seq + 1 + EVENTS_AN_ANSWER);
  }

  private async halt(how: Halt): Promise<void> {
    const { run } = this.hosted.opened;
    // Finishing may take hours, and must not hold up the page's next orders.
    if (how === 'finishAndPause') return void run.finishAndPause();
    if (how === 'pause') return run.pause();
    await run.stop();
    this.changes.emit('over');
  }

  /** Resolves when the run is at rest again, as the page's own worker does. */
  private async perform(request: RunRequest): Promise<unknown> {
    const { opened } = this.hosted;
    const { run } = opened;
    if (request.type === 'stop') return this.halt('stop');
    if (request.type === 'steer') return run.steer(request.steering);
    if (request.type === 'revise') return reviseRun(run, request.problem, run.state.settings);
    if ('session' in opened)
      throw new Error('The program asks for the candidates of this run, and tells their results.');
    if (request.type === 'withdraw') return run.withdraw(request.results);
    if (run.state.stop === null) return null;
    const changes = Object.entries(request.changes).filter(([name]) => !PROGRAMS_SETTINGS.includes(name));
    await run.change(Object.fromEntries(changes));
    if (request.type === 'start') {
      const { reason } = await opened.search();
      return HELD.includes(reason) || this.changes.emit('over');
    }
    if ('ids' in request && request.ids.length > 0) await run[request.type](request.ids);
    return opened.withParts((parts) =>
      'ids' in request ? run.measurePending(parts) : run.test(parts, 'asked' in request ? request.asked : {}),
    );
  }
}
