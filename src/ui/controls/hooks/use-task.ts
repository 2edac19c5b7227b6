import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../base/wording';

export interface Task<Result> {
  readonly busy: boolean;
  readonly result: Result | null;
  readonly error: string | null;
  /** Interrupts any earlier work, whose result is then discarded. */
  readonly start: (work: (signal: AbortSignal) => Promise<Result | null>) => void;
  readonly cancel: () => void;
}

const IDLE = { busy: false, result: null, error: null };

/** Slow work that a component starts, and that ends with the component. */
export function useTask<Result>(): Task<Result> {
  const [status, setStatus] = useState<Pick<Task<Result>, 'busy' | 'result' | 'error'>>(IDLE);
  const current = useRef<AbortController | null>(null);
  useEffect(() => () => current.current?.abort(), []);
  return {
    ...status,
    start(work) {
      current.current?.abort();
      const { signal } = (current.current = new AbortController());
      setStatus({ ...IDLE, busy: true });
      void work(signal)
        .then(
          (result) => ({ ...IDLE, result }),
          (error: unknown) => ({ ...IDLE, error: messageOf(error) }),
        )
        .then((next) => signal.aborted || setStatus(next));
    },
    cancel() {
      current.current?.abort();
      setStatus(IDLE);
    },
  };
}
