import type { ReactNode } from 'react';
import { Modal } from '../controls/Modal';
import type { ConsentRequest } from './store';

export default function ConsentDialog({ url, answer }: ConsentRequest): ReactNode {
  // As the browser reads it, so that a look-alike letter shows as what it is.
  const { host, href } = new URL(url);
  return (
    <Modal
      title={`Send configs to ${host}?`}
      description="This problem is measured by a service. Each config is posted to this address. Your API keys are never sent."
      onClose={() => answer(false)}
    >
      <pre className="block">{href}</pre>
      <div className="row">
        <button className="button primary" onClick={() => answer(true)}>
          Allow this address
        </button>
        <button className="button" onClick={() => answer(false)}>
          Cancel
        </button>
      </div>
    </Modal>
  );
}
