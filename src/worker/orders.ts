import { newId } from '../base/id';
import { messageOf } from '../base/wording';
import { whenReleased } from '../storage/tabs';
import type { Order } from './api';

/** An order for the run's driver, or the driver's answer to the order with this key. */
type Message = { readonly key: string } & ({ readonly order: Order } | { readonly refusal: string | null });

const ANSWER_WITHIN_MS = 20_000;
const NO_ANSWER = 'The tab that holds this run does not answer. Go to that tab, or close it, and try again.';

function channelOf(id: string): BroadcastChannel {
  return new BroadcastChannel(`paretoscope.orders.${id}`);
}

/** Carries out the orders that other tabs give to a run which is driven here. Gives the function that ends that. */
export function takeOrders(id: string, obey: (order: Order) => Promise<void>): () => void {
  const channel = channelOf(id);
  let open = true;
  channel.addEventListener('message', ({ data }: MessageEvent<Message>) => {
    if (!('order' in data)) return;
    void obey(data.order)
      .then(() => null, messageOf)
      .then((refusal) => open && channel.postMessage({ key: data.key, refusal } satisfies Message));
  });
  return () => {
    open = false;
    channel.close();
  };
}

/** Hands an order to the run's driver in another tab. False means that the driver let go of the run without answering. */
export function passOrder(id: string, order: Order): Promise<boolean> {
  const [channel, key] = [channelOf(id), newId()];
  return new Promise<boolean>((resolve, reject) => {
    channel.addEventListener('message', ({ data }: MessageEvent<Message>) => {
      if (data.key !== key || 'order' in data) return;
      if (data.refusal === null) resolve(true);
      else reject(new Error(data.refusal));
    });
    channel.postMessage({ key, order } satisfies Message);
    void whenReleased(id).then(() => resolve(false));
    setTimeout(() => reject(new Error(NO_ANSWER)), ANSWER_WITHIN_MS);
  }).finally(() => channel.close());
}
