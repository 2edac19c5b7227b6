import { messageOf } from '../../base/wording';
import { RunStop } from '../limits/stop';
import type { Draft } from '../state/draft';
import { apply, draftOf } from '../state/fold';
import type { RunState } from '../state/state';
import type { EventBody, EventOf, EventType, RunEvent } from './events';

/** Where events are kept. A back end only appends, and either stores all of a batch or rejects. */
export interface Log {
  append(events: readonly RunEvent[]): Promise<void>;
}

export function memoryLog(): Log & { readonly events: RunEvent[] } {
  const events: RunEvent[] = [];
  return {
    events,
    append(batch) {
      for (const event of batch) events.push(event);
      return Promise.resolve();
    },
  };
}

export type Listener<Event = RunEvent> = (event: Event) => unknown;

/** Numbers events, stores them, and only then folds them into the state and tells the listeners. */
export class Journal {
  private readonly draft: Draft;
  private readonly listeners = new Set<Listener>();
  /** Events that the log refused. They hold paid results, so they are kept and offered to it again. */
  private unsaved: RunEvent[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    events: readonly RunEvent[],
    private readonly log: Log,
    private readonly now: () => number,
  ) {
    this.draft = draftOf(events);
  }

  /** The live state, which later events change. */
  get state(): RunState {
    return this.draft;
  }

  /** Rejects with a stop if the log refuses the event. */
  record(body: EventBody): Promise<void> {
    const recorded = this.queue.then(() => this.write(body));
    this.queue = recorded.catch(() => undefined);
    return recorded;
  }

  /** Listens to one type of event, or with `*` to all. Gives the function that ends it. */
  on<Type extends EventType>(type: Type, listener: Listener<EventOf<Type>>): () => void;
  on(type: '*', listener: Listener): () => void;
  on(type: EventType | '*', listener: Listener<never>): () => void {
    const filtered: Listener = (event) =>
      (type === '*' || event.type === type) && (listener as Listener)(event);
    this.listeners.add(filtered);
    return () => this.listeners.delete(filtered);
  }

  private async write(body: EventBody): Promise<void> {
    const event = asStored({ seq: this.draft.seq + 1, time: this.now(), ...body });
    try {
      await this.log.append([...this.unsaved, event]);
      this.unsaved = [];
    } catch (error) {
      // Any other stop would tell the listeners of an end that the log does not have.
      if (event.type !== 'run-stopped' || event.reason === 'storage') {
        this.unsaved.push(event);
        this.publish(event);
      }
      throw new RunStop('storage', `The run could not be saved: ${messageOf(error)}`);
    }
    this.publish(event);
  }

  private publish(event: RunEvent): void {
    apply(this.draft, event);
    for (const listener of [...this.listeners]) void notify(listener, event);
  }
}

/** A frozen copy that is exactly what a log gives back, so that a live run and a reopened one can't differ. */
export function asStored(event: RunEvent): RunEvent {
  return deepFreeze(JSON.parse(JSON.stringify(event)) as RunEvent);
}

function deepFreeze<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

async function notify(listener: Listener, event: RunEvent): Promise<void> {
  try {
    await listener(event);
  } catch {
    // A listener's fault is its own, and must not disturb the run.
  }
}
