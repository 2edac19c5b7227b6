import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** Another tool in a Python process, which speaks in lines of JSON. */
export interface PythonPeer<Message> {
  send(value: unknown): void;
  receive(): Promise<Message>;
  close(): void;
}

export function startPython<Message>(python: string, script: URL): PythonPeer<Message> {
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' };
  const child = spawn(python, [fileURLToPath(script)], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.on('error', () => undefined);
  child.on('error', () => child.stdout.push(null));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    send: (value) => void child.stdin.write(`${JSON.stringify(value)}\n`),
    async receive() {
      const line = await lines.next();
      if (line.done)
        throw new Error(
          `${python} ended. Does it exist, and has it the packages that ${fileURLToPath(script)} imports?`,
        );
      return JSON.parse(line.value) as Message;
    },
    close: () => child.stdin.end(),
  };
}
