import wasmLocation from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import type { SandboxRequest } from '../evaluators/sandbox/protocol';
import { serveSandbox } from '../evaluators/sandbox/serve';

const serve = serveSandbox((reply) => postMessage(reply), wasmLocation);
addEventListener('message', (event: MessageEvent<SandboxRequest>) => serve(event.data));
