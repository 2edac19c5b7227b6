/** The process that the Python package starts. It holds one run, and ends when its input does. */
import { own } from '../base/json';
import { messageOf } from '../base/wording';
import { checked, inPythonTerms } from './arguments';
import { Channel } from './channel';
import { HostedRun } from './hosted-run';
import { openingSchema } from './opening';
import { REQUESTS } from './requests';

// Python may have been killed, and the run must still be paused in its log.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

const channel = new Channel();
let hosted: HostedRun | undefined;
let logPath: string | null = null;

async function respond(method: string, params: unknown): Promise<unknown> {
  if (method === 'open') {
    const opening = checked(openingSchema, params);
    logPath = opening.log;
    hosted = await HostedRun.open(opening, channel);
    return null;
  }
  const request = own(REQUESTS, method);
  if (!hosted || !request) throw new Error(`The engine can't "${method}" now.`);
  return request(hosted, params);
}

try {
  await channel.serve((method, params) =>
    respond(method, params).catch((error: unknown) => {
      throw new Error(inPythonTerms(messageOf(error), logPath));
    }),
  );
} finally {
  await hosted?.finish();
}
process.exit();
