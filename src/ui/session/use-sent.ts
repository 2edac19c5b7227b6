import { useState } from 'react';

/**
 * A value of the run as the user last set it, although the run may not have it yet. A second change then builds on
 * the first, and not on the state from before it.
 */
export function useSent<Value>(
  saved: Value,
  send: (value: Value) => Promise<unknown>,
): readonly [Value, (value: Value) => void] {
  const [sent, setSent] = useState<{ readonly value: Value } | null>(null);
  const set = (value: Value): void => {
    const mine = { value };
    setSent(mine);
    void send(value).then(() => setSent((latest) => (latest === mine ? null : latest)));
  };
  return [sent ? sent.value : saved, set];
}
