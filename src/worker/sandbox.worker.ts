import wasmLocation from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import type { SandboxRequest } from '../evaluators/sandbox/protocol';
import { serveJavaScript } from '../evaluators/javascript/serve';

const serve = serveJavaScript((reply) => postMessage(reply), wasmLocation);
addEventListener('message', (event: MessageEvent<SandboxRequest>) => serve(event.data));
