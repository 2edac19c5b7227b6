import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { canonicalKey, type Json } from '../base/json';
import { withKind } from '../problem/evaluator';
import type { Problem } from '../problem/schema';
import { BadInput } from './exit';
import { asArgument, say } from './output/terminal';
import { stateFolder } from './state-folder';
import { writeWholeFile } from './write-file';

/** Notes that the user has chosen to run this very problem here. A log can't vouch for itself. */
export function trust(problem: Problem): void {
  if (!reachOf(problem)) return;
  try {
    mkdirSync(dirname(markOf(problem)), { recursive: true, mode: 0o700 });
    writeWholeFile(markOf(problem), '');
  } catch {
    // Resuming will ask.
  }
}

/** Shows what a log from elsewhere would run, and throws unless the user agrees. */
export async function askForTrust(problem: Problem, agreed = false): Promise<void> {
  const reach = reachOf(problem);
  if (!reach || existsSync(markOf(problem))) return;
  say(`This log was not made on this machine. Resuming it ${reach}`);
  if (!agreed && !(await confirmed())) throw new BadInput('Nothing was run. If you trust it, add --yes.');
  trust(problem);
}

export async function confirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Go on? [y/N] ').catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** What the evaluator does outside the sandbox, in full, or null if nothing. */
function reachOf({ evaluator }: Problem): string | null {
  const { kind, spec } = withKind(evaluator);
  if (kind === 'url') return `sends configs to ${spec.url}`;
  if (kind === 'python') return `runs this Python, with your rights:\n${indented(spec.source)}`;
  if (kind !== 'command') return null;
  const commands = [spec.prepare, spec.command].flatMap((words) => words?.map(asArgument).join(' ') ?? []);
  const files = Object.entries(spec.files ?? {}).map(
    ([path, text]) => `It first writes ${path}:\n${indented(text)}`,
  );
  return [`runs, in copies of ${spec.directory ?? '.'}:`, ...commands.map(indented), ...files].join('\n');
}

function indented(text: string): string {
  return text.trimEnd().replace(/^/gm, '    ');
}

function markOf(problem: Problem): string {
  const text = canonicalKey(JSON.parse(JSON.stringify(problem)) as Json);
  return join(stateFolder('trusted'), createHash('sha256').update(text).digest('hex'));
}
