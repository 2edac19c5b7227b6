import { Scope, type QuickJSContext, type QuickJSHandle } from 'quickjs-emscripten-core';
import { LIMITS } from '../../base/limits';
import { RESULT_TOO_LARGE } from '../result';
import type { Interpreter } from './interpreter';
import { PRELUDE, SCRIPT_NAME } from './prelude';
import {
  FUNCTION_NAMES,
  type SandboxAnswer,
  type SandboxMessage,
  type FunctionName,
} from '../sandbox/protocol';

/** Any more can overflow the stack of a worker in Chromium before QuickJS notices. */
const STACK_BYTES = 64 * 1024;
/** QuickJS asks whether to go on once in this many calls and loop turns. */
const STEPS_PER_POLL = 10_000;

/** One script in a QuickJS runtime of its own, which holds nothing of the host but ways to print and to report. */
export class ScriptRuntime {
  readonly #scope = new Scope();
  readonly #context: QuickJSContext;
  readonly #helpers: QuickJSHandle;
  readonly #functions = new Map<FunctionName, QuickJSHandle>();
  #stepsLeft = Infinity;

  constructor(interpreter: Interpreter, seed: number, send: (message: SandboxMessage) => void) {
    const runtime = this.#scope.manage(interpreter.quickjs.newRuntime());
    runtime.setMaxStackSize(STACK_BYTES);
    runtime.setInterruptHandler(() => (this.#stepsLeft -= STEPS_PER_POLL) < 0 || interpreter.isExhausted());
    const context = (this.#context = this.#scope.manage(runtime.newContext()));
    const printer = this.#scope.manage(
      context.newFunction('print', (json) => {
        send({ type: 'printed', text: this.#textOf(json) });
      }),
    );
    const reporter = this.#scope.manage(
      context.newFunction('report', (json) => {
        const text = context.getString(json);
        // A text that was cut at the limit is no JSON.
        if (text.length <= LIMITS.replyBytes) send({ type: 'reported', json: text });
      }),
    );
    const prelude = this.#scope.manage(context.evalCode(PRELUDE, 'prelude.js', { type: 'global' }).unwrap());
    const seedHandle = this.#scope.manage(context.newNumber(seed));
    this.#helpers = this.#scope.manage(
      context.callFunction(prelude, context.undefined, printer, reporter, seedHandle).unwrap(),
    );
  }

  load(script: string): SandboxAnswer {
    const context = this.#context;
    const loaded = this.#scope.manage(context.evalCode(script, SCRIPT_NAME, { type: 'global' }));
    if (loaded.error) return this.#threw(loaded.error);
    this.#scope.manage(context.runtime.executePendingJobs());
    for (const name of FUNCTION_NAMES) {
      const found = this.#scope.manage(context.evalCode(lookUp(name), 'prelude.js', { type: 'global' }));
      if (found.error) return this.#threw(found.error);
      if (context.typeof(found.value) === 'function') this.#functions.set(name, found.value);
    }
    return { type: 'returned', json: JSON.stringify([...this.#functions.keys()]) };
  }

  call(name: FunctionName, json: string, steps: number, withJob = false): SandboxAnswer {
    const context = this.#context;
    this.#stepsLeft = steps;
    return Scope.withScope((scope): SandboxAnswer => {
      const target = this.#functions.get(name) ?? context.undefined;
      const input = scope.manage(context.newString(json));
      const promise = scope.manage(
        context.callMethod(this.#helpers, 'call', [target, input, withJob ? context.true : context.false]),
      );
      if (promise.error) return this.#threw(promise.error);
      scope.manage(context.runtime.executePendingJobs());
      const state = context.getPromiseState(promise.value);
      if (state.type === 'rejected') return this.#threw(scope.manage(state.error));
      if (state.type === 'fulfilled') return returned(context.getString(scope.manage(state.value)));
      // There are no timers and no input, so nothing is left that could settle it.
      return this.#outOfSteps() ?? { type: 'stuck', message: 'waits for a promise that never settles' };
    });
  }

  dispose(): void {
    this.#scope.dispose();
  }

  #threw(thrown: QuickJSHandle): SandboxAnswer {
    return (
      this.#outOfSteps() ??
      Scope.withScope((scope) => {
        const text = scope.manage(this.#context.callMethod(this.#helpers, 'explain', [thrown]));
        return {
          type: 'threw',
          message: text.error ? 'threw a value that has no text' : this.#textOf(text.value),
        };
      })
    );
  }

  #outOfSteps(): SandboxAnswer | undefined {
    return this.#stepsLeft < 0 ? { type: 'stuck', message: 'takes too many steps' } : undefined;
  }

  #textOf(json: QuickJSHandle): string {
    return String(JSON.parse(this.#context.getString(json)));
  }
}

/** An expression for the function of this name, wherever the script put it. */
function lookUp(name: FunctionName): string {
  const whole = name === 'evaluate' ? ', exported' : '';
  return `((exported) =>
    [exported?.${name}?.bind?.(exported), typeof ${name} === 'function' && ${name} ${whole}]
      .find((found) => typeof found === 'function'))(globalThis.module?.exports)`;
}

function returned(json: string): SandboxAnswer {
  const tooLarge = new TextEncoder().encode(json).length > LIMITS.replyBytes;
  return tooLarge ? { type: 'threw', message: RESULT_TOO_LARGE } : { type: 'returned', json };
}
