import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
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
        <Button variant="primary" label="Allow this address" onClick={() => answer(true)} />
        <Button label="Cancel" onClick={() => answer(false)} />
      </div>
    </Modal>
  );
}
