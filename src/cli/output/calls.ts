import { counted } from '../../base/wording';
import type { Model } from '../../models/model';
import { phaseAt, progressAfter, type CallProgress } from '../../models/progress';
import { isTerminal, say, showStatus } from './terminal';

/** A terminal has one line that is rewritten. A file or a pipe keeps every line, so it gets few. */
const ON_TERMINAL = { afterMs: 2000, everyMs: 0, write: showStatus };
const IN_FILE = { afterMs: 10_000, everyMs: 30_000, write: say };

type Attempt = CallProgress & { readonly model: string; readonly sentAt: number };

/** The attempts under way at every model, oldest first. They share the one standard error. */
const attempts = new Map<symbol, Attempt>();
let timer: NodeJS.Timeout | undefined;
let saidAt = -Infinity;

/** The same model, which says what a slow call is doing and for how long. */
export function reportingSlowCalls(model: Model): Model {
  return {
    ...model,
    ask(request, options) {
      const call = Symbol();
      const reply = model.ask(request, {
        ...options,
        onText(text, thinking = false) {
          const [before, now] = [attempts.get(call), Date.now()];
          const progress = progressAfter(before, text, thinking, now);
          attempts.set(call, { ...progress, model: model.name, sentAt: before?.sentAt ?? now });
          timer ??= setInterval(reportOldest, 1000);
          options.onText?.(text, thinking);
        },
        async onRetry(retry) {
          end(call);
          await options.onRetry?.(retry);
        },
      });
      return reply.finally(() => end(call));
    },
  };
}

function reportOldest(): void {
  const { afterMs, everyMs, write } = isTerminal() ? ON_TERMINAL : IN_FILE;
  const [oldest, ...others] = attempts.values();
  const now = Date.now();
  if (!oldest || now - oldest.sentAt < afterMs || now - saidAt < everyMs) return;
  saidAt = now;
  const { phase, ms } = phaseAt(oldest, now);
  const rest = others.length > 0 ? `, beside ${counted(others.length, 'other call')}` : '';
  write(`  ${phase} for ${Math.floor(ms / 1000)} s (${oldest.model}${rest})`);
}

function end(call: symbol): void {
  attempts.delete(call);
  if (attempts.size > 0) return;
  showStatus('');
  clearInterval(timer);
  [timer, saidAt] = [undefined, -Infinity];
}
