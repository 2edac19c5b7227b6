import wasmLocation from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import type { Request } from '../evaluators/sandbox/protocol';
import { serveSandbox } from '../evaluators/sandbox/serve';

const serve = serveSandbox((reply) => postMessage(reply), wasmLocation);
addEventListener('message', (event: MessageEvent<Request>) => serve(event.data));
