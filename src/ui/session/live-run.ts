import { snapshot, type Draft } from '../../run/state/draft';
import { asInterrupted } from '../../run/state/fold';
import { EVENTS, type RunEvent } from '../../searches/events';
import { apply, fold } from '../../searches/fold';
import { isStored, readEvents } from '../../storage/browser-log';
import { saveSummary } from '../../storage/runs';
import { summaryOf } from '../../storage/summary';
import { drivenRuns, UNSAVED, unsavedRuns, whenReleased } from '../../storage/tabs';
import { updateSession, type Session } from './store';

/** Drawing takes longer as a run grows, so a large run is redrawn less often to keep the page responsive. */
const MS_PER_CANDIDATE = 0.4;
const LONGEST_WAIT_MS = 2000;

/** The page's fold of one run, fed by its own worker's batches or by what another tab stores. */
export class LiveRun {
  private draft: Draft | null = null;
  private driver: Session['driver'] = null;
  private following = false;
  private reading: Promise<unknown> = Promise.resolve();
  private waiting: Promise<void> | null = null;
  /** What this tab's worker has sent, which may be more than it could store. */
  private received: RunEvent[] = [];
  private published = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** The log has no stop and was found without a driver. A worker that only steers it does not set it going. */
  private cutOff = false;
  private unsavedElsewhere = false;
  private onStart: (() => void) | undefined;

  constructor(readonly id: string) {}

  get drivenHere(): boolean {
    return this.driver === 'here';
  }

  get drivenElsewhere(): boolean {
    return this.driver === 'elsewhere';
  }

  /** Resolves when this tab's worker or program next sets the run going. */
  nextStart(): Promise<void> {
    return new Promise((resolve) => (this.onStart = resolve));
  }

  /** Reads what is new in the database. Calls that pile up share one read. */
  refresh(): Promise<void> {
    const read = (this.waiting ??= this.reading.then(() => {
      this.waiting = null;
      return this.read();
    }));
    this.reading = read.catch(() => undefined);
    return read;
  }

  /** This tab's worker has the run, and sends every event from here on. A program's run may be going already. */
  async attach(mayBeGoing = false): Promise<void> {
    this.driver = 'here';
    if (mayBeGoing) this.cutOff = false;
    await this.refresh();
  }

  /** Drops the fold, because the stored log has been replaced by another with the same id. */
  async reset(): Promise<void> {
    await this.reading;
    this.draft = null;
  }

  receive(events: readonly RunEvent[]): void {
    for (const event of events) this.received.push(event);
    this.add(events);
    if (events.some(({ type }) => type === 'run-started')) this.onStart?.();
    const interval = Math.min(LONGEST_WAIT_MS, MS_PER_CANDIDATE * (this.draft?.candidates.length ?? 0));
    const wait = this.published + interval - performance.now();
    if (wait <= 0 || this.draft?.stop) this.publish();
    else this.timer ??= setTimeout(() => this.publish(), wait);
  }

  /** This tab's worker has ended. Whatever it could not store has gone with it. */
  async detach(): Promise<void> {
    this.driver = null;
    this.received = [];
    if (this.draft && !(await isStored(this.id, this.draft.seq))) this.draft = null;
    await this.refresh();
  }

  /** The whole log, with any events that could not be stored. */
  async events(): Promise<RunEvent[]> {
    const stored = await readEvents(this.id);
    return stored.concat(this.received.filter(({ seq }) => seq >= stored.length));
  }

  private async read(): Promise<void> {
    // The lock is checked before the log is read. Otherwise a run that stops in between would look interrupted.
    const [driven, unsaved] = await Promise.all([drivenRuns(), unsavedRuns()]);
    this.add(await readEvents(this.id, this.draft?.seq));
    if (!this.draft)
      throw new Error(
        'This run is not stored in this browser. To bring it here, export its log and open that.',
      );
    if (this.driver !== 'here') this.driver = driven.has(this.id) ? 'elsewhere' : null;
    this.unsavedElsewhere = this.driver === 'elsewhere' && unsaved.has(this.id);
    if (this.driver === null) this.cutOff = !this.draft.stop;
    this.publish();
    if (this.driver === 'elsewhere') this.follow();
    if (this.driver === null) await saveSummary(this.id, summaryOf(this.draft)).catch(() => undefined);
  }

  /** Reads again when the other tab's lock is released, since a tab that crashes sends no signal. */
  private follow(): void {
    if (this.following) return;
    this.following = true;
    void whenReleased(this.id).then(() => {
      this.following = false;
      return this.refresh().catch(() => undefined);
    });
  }

  private add(events: readonly RunEvent[]): void {
    this.cutOff &&= events.every(({ type }) => type !== 'run-started' && EVENTS[type]?.written !== undefined);
    if (!this.draft) this.draft = events[0]?.seq === 0 ? fold(events) : null;
    else for (const event of events) if (event.seq === this.draft.seq + 1) apply(this.draft, event);
  }

  private publish(): void {
    const { draft, driver } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.published = performance.now();
    if (!draft) return;
    const isInterrupted = !draft.stop && (!driver || this.cutOff || this.unsavedElsewhere);
    const state = isInterrupted ? asInterrupted(draft) : snapshot(draft);
    updateSession(this.id, {
      driver,
      state: this.unsavedElsewhere ? { ...state, status: 'paused', stop: UNSAVED } : state,
    });
  }
}
