import { existsSync } from 'node:fs';
import { decodeText } from '../base/encoding';
import { causeOf } from '../base/errors';
import { LIMITS } from '../base/limits';
import { shorten } from '../base/wording';
import { CHAT } from '../models/connection';
import { hasCode } from '../problem/code/files';
import { needsApi } from '../run/settings/chat';
import { inputsOf } from '../run/settings/inputs';
import type { Settings } from '../run/settings/settings';
import { SETTINGS } from '../run/settings/table';
import type { RunState } from '../run/state/state';
import { objectionToSkipping, type ChatAnswer } from '../searches/pareto/proposers/chat/answer';
import { awaitedQuestion, type ChatQuestion } from '../searches/pareto/proposers/chat/question';
import { readPasted } from '../searches/pareto/proposers/chat/reading';
import { BadInput } from './exit';
import { readBytes } from './files';
import { namesModel, type ModelFlags } from './flags/model';
import { optionFor, type SettingFlags } from './flags/settings';
import { resumeCommand } from './logs';
import { resumeHint } from './output/resume-hint';
import { say } from './output/terminal';
import { writeWholeFile } from './write-file';

/** Naming a model decides whether the run asks a chat. Without that, a resumed run stays as it was. */
export function chatSetting(flags: ModelFlags): Partial<Settings> {
  return namesModel(flags) ? { chat: flags.provider === CHAT } : {};
}

export function warnOfApiFlags(flags: SettingFlags & ModelFlags): void {
  const idle = inputsOf(SETTINGS)
    .filter(({ name, help }) => help && needsApi(name))
    .map((input) => optionFor(input))
    .flatMap((option) => (flags[option.attributeName()] === undefined ? [] : `--${option.name()}`));
  if (flags.model !== undefined) idle.push('--model');
  if (flags.baseUrl !== undefined) idle.push('--base-url');
  if (idle.length > 0) say(`warning: a chat is not called through an API, so it ignores ${idle.join(', ')}.`);
}

/** Each question has files of its own beside the log, so that an old reply is never taken for a new one. */
function fileFor(log: string, kind: 'prompt' | 'reply' | 'follow-up', { number }: ChatQuestion): string {
  return `${log.replace(/\.jsonl$/, '')}.${kind}-${number}.txt`;
}

function write(path: string, text: string): void {
  try {
    writeWholeFile(path, `${text}\n`);
  } catch (error) {
    throw new Error(`${path}: ${causeOf(error)}. The run still waits at its question.`, { cause: error });
  }
}

/** Writes the question that the run waits at to its file, and gives the steps for answering it. */
export function handOutQuestion(log: string, state: RunState): string {
  const question = awaitedQuestion(state);
  if (!question) return resumeHint(log, state);
  write(fileFor(log, 'prompt', question), question.text);
  return steps(log, state, question, `Copy all of ${fileFor(log, 'prompt', question)} into a new chat.`);
}

function steps(log: string, state: RunState, question: ChatQuestion, first: string): string {
  const queue = state.spans.at(-1)?.worker ? ', with --queue' : '';
  return [
    `  1. ${first}`,
    `  2. Save the chat's whole reply as ${fileFor(log, 'reply', question)}.`,
    `  3. Go on: ${resumeCommand(log)}${queue}`,
    ...(objectionToSkipping(state) ? [] : ['To let the surrogate go on without a reply, add --skip.']),
  ].join('\n');
}

/** The answer to the question that waits, if there is one yet. Says what it read, and throws for a reply that is of no use. */
export function answerFrom(state: RunState, log: string, { skip }: { skip?: boolean }): ChatAnswer[] {
  const question = awaitedQuestion(state);
  if (!question && skip) throw new BadInput('--skip: no question to a chat is waiting.');
  if (!question) return [];
  const answer = (reply: string | null): ChatAnswer[] => [{ type: 'answer', call: question.call, reply }];
  if (skip) return answer(null);
  const path = fileFor(log, 'reply', question);
  if (!existsSync(path)) {
    say(`There is no ${path} yet.`);
    return [];
  }

  const reply = decodeText(readBytes(path, LIMITS.replyBytes));
  const { candidates, summary, usable, followUp } = readPasted(reply, state);
  const listed = candidates.map(
    ({ config, reason, fault }) =>
      `  ${shorten(hasCode(state.problem.parameters) ? (reason ?? '') : JSON.stringify(config), 200)}${fault ? ` is left out: ${fault}` : ''}`,
  );
  const report = [`${path}: ${summary}`, ...listed].join('\n');
  if (usable) {
    say(report);
    return answer(reply);
  }
  if (!followUp) throw new BadInput(`${report}\n${handOutQuestion(log, state)}`);
  const followUpPath = fileFor(log, 'follow-up', question);
  write(followUpPath, followUp);
  const first = `Copy all of ${followUpPath} into the same chat.`;
  throw new BadInput(`${report}\n${steps(log, state, question, first)}`);
}
