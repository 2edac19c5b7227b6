import { ignoringErrors } from '../../base/errors';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { useConsent } from './store';

/** An answer holds for one address, until the tab is closed. If the browser stores nothing, it asks each time. */
const keyFor = (url: string): string => `paretoscope.allowed.${url}`;

/** Whether the problem's evaluator may be used. A file can name any address, so the person is asked first. */
export function mayEvaluate({ evaluator }: Problem): Promise<boolean> {
  const url = factsOf(evaluator).addressOf?.(evaluator);
  if (url === undefined || ignoringErrors(() => sessionStorage.getItem(keyFor(url))))
    return Promise.resolve(true);
  useConsent.getState()?.answer(false);
  return new Promise((resolve) => {
    const answer = (allowed: boolean): void => {
      if (allowed) ignoringErrors(() => sessionStorage.setItem(keyFor(url), 'yes'));
      useConsent.setState(null, true);
      resolve(allowed);
    };
    useConsent.setState({ url, answer }, true);
  });
}
