import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ignoringErrors } from '../../../base/errors';

/** Every process that a command starts inherits this variable, also one that leaves its group. */
export const TAG_VARIABLE = 'PARETOSCOPE_EVALUATION';

const LINUX = process.platform === 'linux';
/** The time for a program to stop its containers or release its devices. */
const GRACE_MS = 2000;
const POLL_MS = 10;

interface ProcessInfo {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** The start time tells a process from a later one that got the same id. */
  readonly startTime: string;
}

/** A command and all that it has started. */
export class ProcessTree {
  /** The start time of each process that was seen, so that it is still found after its parent has ended. */
  readonly #known = new Map<number, string>();

  constructor(
    readonly leader: number,
    readonly tag: string,
  ) {}

  /** The ids of its living processes. */
  members(): number[] {
    const all = listProcesses();
    const found = all.filter(
      ({ pid, group, startTime }) =>
        group === this.leader || this.#known.get(pid) === startTime || this.#isTagged(pid),
    );
    for (const { pid } of found)
      found.push(...all.filter((other) => other.parent === pid && !found.includes(other)));
    for (const { pid, startTime } of found) this.#known.set(pid, startTime);
    return found.map(({ pid }) => pid);
  }

  /** Whether they hold more than this much memory together. */
  exceeds(bytes: number): boolean {
    const members = this.members();
    const sum = (measure: (pid: number) => number): number =>
      members.reduce((all, pid) => all + measure(pid), 0);
    // Resident sizes are quick to read, but count a shared page once for each process.
    return sum(residentBytes) > bytes && (!LINUX || sum(proportionalBytes) > bytes);
  }

  /** Resolves when none is left. */
  async end({ gently }: { gently: boolean }): Promise<void> {
    if (process.platform === 'win32') {
      spawnSync('taskkill', ['/pid', String(this.leader), '/t', '/f']);
      return;
    }
    const start = Date.now();
    let members = this.members();
    if (gently) this.#signal(members, 'SIGTERM');
    // The wait has a limit, because a process that hangs on a disk or belongs to another user can't be ended.
    while (members.length > 0 && Date.now() < start + 3 * GRACE_MS) {
      if (!gently || Date.now() > start + GRACE_MS) this.#signal(members, 'SIGKILL');
      await sleep(POLL_MS);
      members = this.members();
    }
  }

  #signal(members: readonly number[], signal: NodeJS.Signals): void {
    if (members.length === 0) return;
    // The group is signalled as one, so that no fork outruns it. A process may have ended by now.
    for (const id of [-this.leader, ...members]) ignoringErrors(() => process.kill(id, signal));
  }

  #isTagged(pid: number): boolean {
    return LINUX && readProcFile(pid, 'environ').includes(`${TAG_VARIABLE}=${this.tag}\0`);
  }
}

function listProcesses(): ProcessInfo[] {
  if (process.platform === 'win32') return [];
  const rows = LINUX
    ? readdirSync('/proc')
        .filter((name) => /^\d+$/.test(name))
        .map(rowFromProc)
    : rowsFromPs();
  return rows
    .filter(([, state]) => state && !state.startsWith('Z'))
    .map(([pid, , parent, group, ...startTime]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      startTime: startTime.join(),
    }));
}

function rowFromProc(pid: string): (string | undefined)[] {
  const stat = readProcFile(Number(pid), 'stat');
  // The program's name comes first, and may hold any character.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return [pid, ...fields.slice(0, 3), fields[19]];
}

function rowsFromPs(): string[][] {
  const table = execFileSync('ps', ['-axo', 'pid=,stat=,ppid=,pgid=,lstart='], { encoding: 'utf8' });
  return table.split('\n').map((line) => line.trim().split(/\s+/));
}

function residentBytes(pid: number): number {
  if (LINUX) return kilobytesIn(readProcFile(pid, 'status'), 'VmRSS') * 1024;
  return Number(spawnSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' }).stdout) * 1024;
}

function proportionalBytes(pid: number): number {
  return kilobytesIn(readProcFile(pid, 'smaps_rollup'), 'Pss') * 1024 || residentBytes(pid);
}

function kilobytesIn(text: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0);
}

/** Empty if the process has ended, or is another user's. */
function readProcFile(pid: number, file: string): string {
  return ignoringErrors(() => readFileSync(`/proc/${pid}/${file}`, 'latin1')) ?? '';
}
