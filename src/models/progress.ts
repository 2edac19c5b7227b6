/** What an attempt at a call is doing. It is shown while the call lasts, and is never logged. */
export interface CallProgress {
  readonly phase: 'waiting' | 'thinking' | 'writing';
  /** When the phase began. */
  readonly since: number;
  /** When the model last sent anything, or else when the request was sent. */
  readonly heardAt: number;
}

/** How long a call must be silent before a person may send it again. Some providers send nothing of the thinking. */
const PATIENCE_MS = { waiting: 10_000, thinking: 60_000, writing: 10_000 };

/** Local servers may leave a model's thinking at the start of its text. */
function isThinkingAloud(text: string): boolean {
  return /^\s*<think/.test(text) && !text.includes('</think');
}

/** The progress after a call's listener has been told the text so far, and whether the model is thinking. */
export function progressAfter(
  before: CallProgress | undefined,
  text: string,
  thinking: boolean,
  now: number,
): CallProgress {
  const phase = thinking || isThinkingAloud(text) ? 'thinking' : text === '' ? 'waiting' : 'writing';
  return { phase, since: before?.phase === phase ? before.since : now, heardAt: now };
}

export function isSilent({ phase, heardAt }: CallProgress, now: number): boolean {
  return now - heardAt >= PATIENCE_MS[phase];
}

/** The phase to show, and how long it has lasted. A model that has gone silent in its writing is waited for again. */
export function phaseAt(progress: CallProgress, now: number): { phase: CallProgress['phase']; ms: number } {
  const { phase, since, heardAt } = progress;
  return phase === 'writing' && isSilent(progress, now)
    ? { phase: 'waiting', ms: now - heardAt }
    : { phase, ms: now - since };
}
