import { messageOf } from '../../base/wording';
import { RunStop } from '../limits/stop';
import type { Draft } from '../state/draft';
import { applyWith, foldWith, type SearchLog } from '../state/fold';
import type { RunState } from '../state/state';
import type { LoggedEvent } from './event-table';
import type { CommonEvent, Recordable } from './events';
import { FORMAT_VERSION } from './versions';
import pLimit from 'p-limit';

/** Where events are kept. A back end only appends, and either stores all of a batch or rejects. */
export interface Log<Event> {
  append(events: readonly Event[]): Promise<void>;
}

export function memoryLog<Event>(): Log<Event> & { readonly events: Event[] } {
  const events: Event[] = [];
  return {
    events,
    append(batch) {
      for (const event of batch) events.push(event);
      return Promise.resolve();
    },
  };
}

type Listener<Event> = (event: Event) => unknown;

/** Numbers events, stores them, and only then folds them into the state and tells the listeners. */
export class Journal<Own extends LoggedEvent = never> {
  private readonly draft: Draft;
  private readonly listeners = new Set<Listener<LoggedEvent>>();
  /** Events that the log refused. They hold paid results, so they are kept and offered to it again. */
  private unsaved: (CommonEvent | Own)[] = [];
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly search: SearchLog,
    events: readonly LoggedEvent[],
    private readonly log: Log<CommonEvent | Own>,
    private readonly now: () => number,
  ) {
    this.draft = foldWith(search, events);
  }

  /** The live state, which later events change. */
  get state(): RunState {
    return this.draft;
  }

  /** Rejects with a stop if the log refuses the event. */
  record(body: Recordable<Own>): Promise<void> {
    return this.inTurn(() => this.write(body));
  }

  /** Records the event that `decide` gives, if any. No other event can come between the decision and its record. */
  recordDecision(decide: () => Recordable<Own> | null): Promise<void> {
    return this.inTurn(async () => {
      const body = decide();
      if (body) await this.write(body);
    });
  }

  /** Listens to one type of event, or with `*` to all. Gives the function that ends the listening. */
  on<Type extends (CommonEvent | Own)['type']>(
    type: Type,
    listener: Listener<Extract<CommonEvent | Own, { type: Type }>>,
  ): () => void;
  on(type: '*', listener: Listener<CommonEvent | Own>): () => void;
  on(type: string, listener: Listener<never>): () => void {
    const filtered: Listener<LoggedEvent> = (event) =>
      (type === '*' || event.type === type) && listener(event as never);
    this.listeners.add(filtered);
    return () => this.listeners.delete(filtered);
  }

  private async write(body: Recordable<Own>): Promise<void> {
    const event = asStored(stamped([body], this.draft.seq + 1, this.now())[0]) as CommonEvent | Own;
    try {
      await this.log.append([...this.unsaved, event]);
      this.unsaved = [];
    } catch (error) {
      // A stop for any other reason would tell the listeners of an end that the log does not have.
      if (event.type !== 'run-stopped' || ('reason' in event && event.reason === 'storage')) {
        this.unsaved.push(event);
        this.publish(event);
      }
      throw new RunStop('storage', `The run could not be saved: ${messageOf(error)}`);
    }
    this.publish(event);
  }

  private publish(event: LoggedEvent): void {
    applyWith(this.search, this.draft, event);
    for (const listener of [...this.listeners]) void notify(listener, event);
  }
}

/** A frozen copy that is exactly what a log gives back, so that a live run and a reopened one can't differ. */
export function asStored<Event>(event: Event): Event {
  return deepFreeze(JSON.parse(JSON.stringify(event)) as Event);
}

function deepFreeze<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

async function notify(listener: Listener<LoggedEvent>, event: LoggedEvent): Promise<void> {
  try {
    await listener(event);
  } catch {
    // A listener's fault is its own, and must not disturb the run.
  }
}

/** Gives events their numbers, from `firstSeq`, their time and today's format. */
export function stamped<Body>(
  bodies: readonly Body[],
  firstSeq: number,
  time: number,
): (Omit<LoggedEvent, 'type'> & Body)[] {
  return bodies.map((body, index) => ({ seq: firstSeq + index, time, format: FORMAT_VERSION, ...body }));
}
