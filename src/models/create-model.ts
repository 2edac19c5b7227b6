import type { Reply } from './call';
import { SYSTEM_CLOCK, type Clock } from './clock';
import { endpointOf, tidyConnection, type Connection } from './connection';
import { checkConnection, explain, redactedFault } from './errors/advice';
import { CallFault } from './errors/fault';
import type { CallOptions, Model, ModelRequest } from './model';
import { createRetrier } from './retry';
import { exchange } from './transport/exchange';
import { fallBack, assumedCapabilities, type Capabilities } from './transport/fall-backs';
import { send } from './transport/http';
import { truncationFault } from './transport/prompt-cut';
import { SilenceWatch } from './transport/silence';

/** This is more than a request has optional parts. It ends the tries when a server names a lower cap each time. */
const MOST_FALL_BACKS = 12;

/** Never throws: a bad address or key fails the first call. */
export function createModel(given: Connection, clock: Clock = SYSTEM_CLOCK): Model {
  const connection = tidyConnection(given);
  const { provider } = connection;
  const retrier = createRetrier(clock);
  const silence = new SilenceWatch(clock);
  let remembered = assumedCapabilities(connection);

  /** OpenAI's 401 can lack CORS headers, and then looks like a lost connection. Its model list has them. */
  async function hiddenRefusal(fault: CallFault, signal: AbortSignal): Promise<CallFault | undefined> {
    if (provider !== 'openai' || fault.reason !== 'connectionLost') return undefined;
    return send(connection, { url: endpointOf(connection.baseUrl, '/models'), signal }, clock).then(
      () => undefined,
      (error: unknown) => (error instanceof CallFault && error.status === 401 ? error : undefined),
    );
  }

  async function ask(request: ModelRequest, options: CallOptions): Promise<Reply> {
    options.signal.throwIfAborted();
    checkConnection(connection);
    let changes: Partial<Capabilities> = {};

    async function attempt(signal: AbortSignal, onText: CallOptions['onText']): Promise<Reply> {
      for (let fallBacks = 0; ; fallBacks += 1) {
        onText?.('');
        const capabilities = { ...remembered, ...changes };
        try {
          const reply = await exchange({ connection, request, capabilities, signal, clock, onText });
          // The changes are remembered only now, since only a reply proves that they were the right ones.
          remembered = { ...remembered, ...changes, contextLeft: Infinity };
          const truncated =
            provider === 'ollama' ? truncationFault(request, reply.usage.inputTokens) : undefined;
          if (truncated) throw truncated;
          return reply;
        } catch (error) {
          signal.throwIfAborted();
          if (!(error instanceof CallFault)) throw error;
          const change = fallBacks < MOST_FALL_BACKS && fallBack(error, provider, request, capabilities);
          if (!change) throw redactedFault((await hiddenRefusal(error, signal)) ?? error, connection);
          changes = { ...changes, ...change };
          // Unlike a refusal, a reply that missed its schema was paid for, so the next request needs a reservation.
          if (error.reason === 'schemaMismatch') {
            throw new CallFault(error.reason, redactedFault(error, connection).message, { sendAgain: true });
          }
        }
      }
    }

    const followed = (signal: AbortSignal): Promise<Reply> =>
      silence.follow((onText) => attempt(signal, onText), options.onText);
    return retrier.run(followed, options).catch((error: unknown) => {
      throw error instanceof CallFault ? explain(error, connection) : error;
    });
  }

  return {
    provider,
    name: connection.model,
    ask,
    retryNow: () => retrier.retryNow(),
    retrySilent: () => silence.giveUpSilent(),
  };
}
