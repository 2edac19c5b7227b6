import type { RunEvent } from '../searches/events';
import type { Batch } from './api';

const INTERVAL_MS = 80;
const TAIL_LENGTH = 240;

/** Gathers events, so that a quick run costs the page a few renders a second and not one an event. */
export class Batcher {
  private events: RunEvent[] = [];
  private streaming: Batch['streaming'] = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (batch: Batch) => void) {}

  readonly addEvent = (event: RunEvent): void => {
    this.events.push(event);
    this.timer ??= setTimeout(() => this.flush(), INTERVAL_MS);
  };

  readonly addText = (call: number, text: string): void => {
    this.streaming = { call, tail: text.slice(-TAIL_LENGTH), length: text.length };
    this.timer ??= setTimeout(() => this.flush(), INTERVAL_MS);
  };

  flush(): void {
    clearTimeout(this.timer);
    if (this.events.length > 0 || this.streaming)
      this.send({ events: this.events, streaming: this.streaming });
    this.events = [];
    this.streaming = null;
    this.timer = undefined;
  }
}
