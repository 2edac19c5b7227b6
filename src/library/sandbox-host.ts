import { messageOf } from '../base/wording';
import type { SpawnSandbox } from '../evaluators/sandbox/protocol';

/** The sandbox for constraints, in the caller's own thread, which needs nothing of a bundler. Its steps are still limited. */
export const spawnInThread: SpawnSandbox = (listener) => {
  let ended = false;
  const serving = import('./sandbox').then(({ serveHere }) =>
    serveHere((reply) => {
      if (!ended) listener.onReply(reply);
    }),
  );
  return {
    send: (request) =>
      void serving.then(
        (serve) => serve(request),
        (error: unknown) => listener.onCrash(messageOf(error)),
      ),
    terminate() {
      ended = true;
      return Promise.resolve();
    },
  };
};
