import type { Timers } from '../clock';
import { CallFault } from '../errors/fault';
import type { CallOptions } from '../model';
import { isSilent, progressAfter } from '../progress';

type OnText = NonNullable<CallOptions['onText']>;

/** Follows the attempts that are under way, so that a person can give up those that have gone silent. */
export class SilenceWatch {
  private readonly checks = new Set<() => void>();

  constructor(private readonly timers: Timers) {}

  /** Runs an attempt, which must tell its listener of all that it hears. The caller aborts one that was given up. */
  async follow<Result>(attempt: (onText: OnText) => Promise<Result>, onText?: OnText): Promise<Result> {
    const { timers, checks } = this;
    let progress = progressAfter(undefined, '', false, timers.now());
    let giveUp: (fault: CallFault) => void;
    const givenUp = new Promise<never>((_, reject) => (giveUp = reject));
    function check(): void {
      if (!isSilent(progress, timers.now())) return;
      const seconds = Math.round((timers.now() - progress.heardAt) / 1000);
      giveUp(
        new CallFault('timeout', `Nothing came for ${seconds} s, and you asked for a retry.`, {
          sendAgain: true,
        }),
      );
    }
    checks.add(check);
    const heard: OnText = (text, thinking) => {
      progress = progressAfter(progress, text, thinking === true, timers.now());
      onText?.(text, thinking);
    };
    return Promise.race([attempt(heard), givenUp]).finally(() => checks.delete(check));
  }

  giveUpSilent(): void {
    for (const check of this.checks) check();
  }
}
