import { progressAfter } from '../models/progress';
import type { RunEvent } from '../searches/events';
import type { Batch, Streaming } from './api';

const INTERVAL_MS = 80;
const TAIL_LENGTH = 240;

/** Gathers events, so that a quick run costs the page a few renders a second and not one an event. */
export class Batcher {
  private events: RunEvent[] = [];
  private readonly streaming = new Map<number, Streaming>();
  private streamingChanged = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (batch: Batch) => void) {}

  readonly addEvent = (event: RunEvent): void => {
    this.events.push(event);
    const { size } = this.streaming;
    if (event.type === 'run-stopped') this.streaming.clear();
    if (event.type === 'call-finished' || event.type === 'call-failed' || event.type === 'call-retried')
      this.streaming.delete(event.call);
    this.streamingChanged ||= this.streaming.size < size;
    this.timer ??= setTimeout(() => this.flush(), INTERVAL_MS);
  };

  readonly addText = (call: number, text: string, thinking = false): void => {
    const progress = progressAfter(this.streaming.get(call), text, thinking, Date.now());
    this.streaming.set(call, { ...progress, tail: text.slice(-TAIL_LENGTH) });
    this.streamingChanged = true;
    this.timer ??= setTimeout(() => this.flush(), INTERVAL_MS);
  };

  flush(): void {
    clearTimeout(this.timer);
    if (this.events.length > 0 || this.streamingChanged)
      this.send({ events: this.events, streaming: this.streamingChanged ? new Map(this.streaming) : null });
    this.events = [];
    this.streamingChanged = false;
    this.timer = undefined;
  }
}
