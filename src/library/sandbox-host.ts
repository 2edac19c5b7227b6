import { messageOf } from '../base/wording';
import type { SandboxMessage, SpawnSandbox } from '../evaluators/sandbox/protocol';

/** The sandbox for constraints runs in the caller's own thread, so that it needs no bundler. Its steps are still limited. */
export const spawnInThread: SpawnSandbox = (listener) => {
  let ended = false;
  const reply = (message: SandboxMessage): void => {
    if (!ended) listener.onReply(message);
  };
  // The build inlines the WebAssembly, so it loads only for a problem with constraints.
  const serving = Promise.all([
    import('../evaluators/javascript/serve'),
    import('@jitl/quickjs-wasmfile-release-sync/wasm?url'),
  ]).then(([{ serveJavaScript }, wasm]) => serveJavaScript(reply, wasm.default));
  return {
    send: (request) =>
      void serving.then(
        (serve) => serve(request),
        (error: unknown) => listener.onCrash(messageOf(error)),
      ),
    terminate: () => (ended = true),
  };
};
