import { ignoringErrors } from '../../base/errors';
import { listOf } from '../../base/wording';
import { joinWords } from '../../formats/words';
import { codeParameters } from '../../problem/code/files';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { useConsent, type ConsentQuestion } from './store';

interface Consent extends ConsentQuestion {
  /** What an answer holds for, and where it is kept. If the browser stores nothing, it asks each time. */
  readonly subject: string;
  readonly storage: 'sessionStorage' | 'localStorage';
}

/** A file can name any address. An answer holds for one address, until the tab is closed. */
function toSend({ evaluator }: Problem): Consent | null {
  const url = factsOf(evaluator).addressOf?.(evaluator);
  if (url === undefined) return null;
  // As the browser reads it, so that a look-alike letter shows as what it is.
  const { host, href } = new URL(url);
  return {
    subject: url,
    storage: 'sessionStorage',
    title: `Send configs to ${host}?`,
    description:
      'This problem is measured by a service. Each config is posted to this address. Your API keys are never sent.',
    verbatim: href,
    agreeLabel: 'Allow this address',
  };
}

/** A command runs a model's code outside any sandbox. An answer holds for that command and those files. */
function toRunCode({ evaluator, parameters }: Problem): Consent | null {
  const facts = factsOf(evaluator);
  const files = codeParameters(parameters).map(({ path }) => path);
  if (!facts.needsMachine || files.length === 0) return null;
  return {
    subject: JSON.stringify([files, facts.identityOf?.(evaluator)]),
    storage: 'localStorage',
    title: "Run a model's code on your machine?",
    description: `A model will write the code in ${listOf(files)}. That code runs with your rights: it can read, change and send any file that you can.`,
    verbatim: `The problem ${facts.describeAccess(evaluator, joinWords)}`,
    advice:
      'To confine it, run the command in a container, as docs/code.md shows. This browser asks once for this command.',
    agreeLabel: 'Run the code',
  };
}

/** Whether the problem's evaluator may be used. Where it reaches outside the page, the person is asked first. */
export function mayEvaluate(problem: Problem): Promise<boolean> {
  const consent = toSend(problem) ?? toRunCode(problem);
  if (!consent) return Promise.resolve(true);
  const key = `paretoscope.allowed.${consent.subject}`;
  if (ignoringErrors(() => window[consent.storage].getItem(key))) return Promise.resolve(true);
  useConsent.getState()?.answer(false);
  return new Promise((resolve) => {
    const answer = (allowed: boolean): void => {
      if (allowed) ignoringErrors(() => window[consent.storage].setItem(key, 'yes'));
      useConsent.setState(null, true);
      resolve(allowed);
    };
    useConsent.setState({ ...consent, answer }, true);
  });
}
