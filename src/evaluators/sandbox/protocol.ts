import { messageOf } from '../../base/wording';

/** The functions that an evaluator's source may define. */
export const FUNCTION_NAMES = ['evaluate', 'validate', 'materialize', 'render', 'key'] as const;
export type FunctionName = (typeof FUNCTION_NAMES)[number];

/** A candidate's version of a file, which the script may import. */
export interface Module {
  readonly file: string;
  readonly text: string;
}

/** What a thread is asked to do. Each request gets one answer, and they never overlap. */
export type SandboxRequest =
  | { readonly type: 'boot'; readonly megabytes: number }
  /** Runs a script in a fresh context, and returns the names of the functions that it defines. */
  | {
      readonly type: 'load';
      readonly script: string;
      readonly seed: number;
      readonly modules?: readonly Module[];
    }
  | {
      readonly type: 'call';
      readonly name: FunctionName;
      /** The list of arguments, as JSON. */
      readonly json: string;
      /** A limit on calls and loop turns. Unlike one on time, it ends the same code on every machine. */
      readonly steps: number;
      /** The function gets one more argument, whose `report` sends a `reported` message. */
      readonly withJob?: boolean;
    }
  | { readonly type: 'unload' };

export type SandboxAnswer =
  /** `json` is for `decode`. */
  | { readonly type: 'returned'; readonly json: string }
  | { readonly type: 'threw'; readonly message: string }
  /** The code would not finish. */
  | { readonly type: 'stuck'; readonly message: string }
  /** The thread can't be trusted with another request. */
  | { readonly type: 'broken'; readonly message: string };

export type SandboxMessage =
  | SandboxAnswer
  | { readonly type: 'printed'; readonly text: string }
  /** `json` is for `decode`, and holds the step and the values. */
  | { readonly type: 'reported'; readonly json: string };

export interface SandboxListener {
  onReply(reply: SandboxMessage): void;
  /** The thread did not load, or it died. */
  onCrash(message: string): void;
}

export interface SandboxPort {
  send(request: SandboxRequest): void;
  /** Ends the thread, whatever it is doing. It may return a promise, which is awaited. */
  terminate(): unknown;
}

/** Starts a thread that runs `serveJavaScript` or `servePython`. It is the only part that differs between the page and Node. */
export type SpawnSandbox = (listener: SandboxListener) => SandboxPort;

export const STACK_OVERFLOW = 'stack overflow: the calls nest too deeply';

export const DONE: SandboxAnswer = { type: 'returned', json: '' };

export function outOfMemory(megabytes: number): SandboxAnswer {
  return {
    type: 'broken',
    message: `needs more than the sandbox's ${megabytes} MB of memory (evaluator.memory)`,
  };
}

/** The answer after an exception in the interpreter itself, which may have left it in any state. */
export function brokenBy(error: unknown): SandboxAnswer {
  const message = messageOf(error);
  const overflow = /call stack|too much recursion/i.test(message);
  return { type: 'broken', message: overflow ? STACK_OVERFLOW : `the sandbox failed: ${message}` };
}

/** Starts a text that stands for a value that JSON would lose: NaN, an infinity, a Map. */
export const MARK = '\u0000lost:';

/** A returned value. What JSON can't hold comes back as the number that it was, or as a symbol with its type. */
export function decode(json: string): unknown {
  if (json === '') return undefined;
  if (!json.includes(JSON.stringify(MARK).slice(0, -1))) return JSON.parse(json);
  return JSON.parse(json, (_, value: unknown) => {
    if (typeof value !== 'string' || !value.startsWith(MARK)) return value;
    const name = value.slice(MARK.length);
    return /^(NaN|-?Infinity)$/.test(name) ? Number(name) : Symbol(name);
  });
}
