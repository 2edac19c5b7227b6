import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSWASMModule } from 'quickjs-emscripten-core';

const PAGES_PER_MEGABYTE = 16;

/**
 * QuickJS's own memory limit misses growing arrays and strings, so the limit is the size of its whole memory.
 * The memory has its full size from the start (the system backs only the pages in use), so a request to grow
 * means that the limit is reached.
 */
class FixedMemory extends WebAssembly.Memory {
  exhausted = false;

  override grow(): number {
    this.exhausted = true;
    throw new RangeError('The memory is full.');
  }
}

export interface Interpreter {
  readonly quickjs: QuickJSWASMModule;
  readonly megabytes: number;
  isExhausted(): boolean;
}

export async function bootInterpreter(
  megabytes: number,
  wasmLocation: string | undefined,
): Promise<Interpreter> {
  const pages = megabytes * PAGES_PER_MEGABYTE;
  const wasmMemory = new FixedMemory({ initial: pages, maximum: pages });
  // An abort also arrives as an exception, so it need not be printed.
  const emscriptenModule = { wasmMemory, printErr: (): void => undefined };
  const quickjs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmLocation, emscriptenModule }),
  );
  return { quickjs, megabytes, isExhausted: () => wasmMemory.exhausted };
}
