import { Scope, type QuickJSContext, type QuickJSHandle } from 'quickjs-emscripten-core';
import { LIMITS } from '../../base/limits';
import { listOf, quote } from '../../base/wording';
import { RESULT_TOO_LARGE } from '../result';
import type { Interpreter } from './interpreter';
import { PRELUDE, SCRIPT_NAME } from './prelude';
import {
  FUNCTION_NAMES,
  type SandboxAnswer,
  type Module,
  type SandboxMessage,
  type FunctionName,
} from '../sandbox/protocol';
import { fileNamed } from './file-named';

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
  readonly #newRealm: () => { context: QuickJSContext; helpers: QuickJSHandle };
  /** The exports of each module that has been required, or null while it loads. */
  readonly #exports = new Map<string, QuickJSHandle | null>();
  #stepsLeft = Infinity;

  constructor(interpreter: Interpreter, seed: number, send: (message: SandboxMessage) => void) {
    const runtime = this.#scope.manage(interpreter.quickjs.newRuntime());
    runtime.setMaxStackSize(STACK_BYTES);
    runtime.setInterruptHandler(() => (this.#stepsLeft -= STEPS_PER_POLL) < 0 || interpreter.isExhausted());
    this.#newRealm = () => {
      const context = this.#scope.manage(runtime.newContext());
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
      const prelude = this.#scope.manage(
        context.evalCode(PRELUDE, 'prelude.js', { type: 'global' }).unwrap(),
      );
      const seedHandle = this.#scope.manage(context.newNumber(seed));
      const helpers = context
        .callFunction(prelude, context.undefined, printer, reporter, seedHandle)
        .unwrap();
      return { context, helpers: this.#scope.manage(helpers) };
    };
    ({ context: this.#context, helpers: this.#helpers } = this.#newRealm());
  }

  load(script: string, modules: readonly Module[] = []): SandboxAnswer {
    const context = this.#context;
    if (modules.length > 0) this.#offer(context, modules);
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

  /** Defines `require`. Each module gets globals of its own, so that what it assigns leaves the evaluator's alone. */
  #offer(context: QuickJSContext, modules: readonly Module[]): void {
    const files = modules.map(({ file }) => file);
    const require = context.newFunction('require', (given) => {
      const name = context.getString(given);
      const module = modules.find(({ file }) => file === fileNamed(name, files));
      if (!module)
        throw new Error(`there is no module ${quote(name)}. The sandbox has only ${listOf(files)}`);
      const known = this.#exports.get(module.file);
      if (known === null) throw new Error(`${module.file} is required while it still loads`);
      if (known) return known.dup();
      this.#exports.set(module.file, null);
      const own = this.#newRealm().context;
      this.#offer(own, modules);
      const loaded = own.evalCode(module.text, `./${module.file}`, { type: 'global' });
      this.#exports.delete(module.file);
      if (loaded.error) return loaded;
      this.#exports.set(module.file, this.#scope.manage(loaded.value));
      return loaded.value.dup();
    });
    context.setProp(context.global, 'require', this.#scope.manage(require));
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
