import wasmLocation from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import type { SandboxMessage, SandboxRequest } from '../evaluators/sandbox/protocol';
import { serveSandbox } from '../evaluators/sandbox/serve';

/** The build puts the WebAssembly into this module, which loads only for a problem with constraints. */
export function serveHere(reply: (reply: SandboxMessage) => void): (request: SandboxRequest) => void {
  return serveSandbox(reply, wasmLocation);
}
