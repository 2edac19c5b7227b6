import type { Command } from 'commander';
import { QUEUE_PASSWORD_VARIABLE } from '../../evaluators/node/secrets';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { BadInput } from '../exit';

export interface QueueFlags {
  readonly queue?: string;
}

export function addQueueFlag(command: Command): void {
  command
    .optionsGroup('Many machines:')
    .option('--queue <url>', 'have workers measure, through Valkey or Redis: redis://HOST:PORT');
}

/** The queue that the flags name, if any. */
export function queueFrom({ queue }: QueueFlags, problem: Problem): URL | undefined {
  return queue === undefined ? undefined : queueAddress(queue, problem);
}

/** Throws BadInput. It never quotes the address, which may hold a password. */
export function queueAddress(text: string, { evaluator }: Problem): URL {
  if (factsOf(evaluator).byHand) throw new BadInput("A problem that is measured by hand can't use a queue.");
  const given = text.trim().replace(/^valkey/i, 'redis');
  const url = URL.canParse(given) ? new URL(given) : null;
  if (!url?.hostname || !['redis:', 'rediss:'].includes(url.protocol) || !/^\/?\d*$/.test(url.pathname))
    throw new BadInput(
      '--queue must be an address such as redis://HOST:6379, or rediss://HOST:6379 for TLS.',
    );
  url.password ||= encodeURIComponent(process.env[QUEUE_PASSWORD_VARIABLE] ?? '');
  return url;
}
