import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { Modal } from '../controls/Modal';
import type { ConsentRequest } from './store';

export default function ConsentDialog(request: ConsentRequest): ReactNode {
  const { title, description, verbatim, advice, agreeLabel, answer } = request;
  return (
    <Modal title={title} description={description} onClose={() => answer(false)}>
      <pre className="block">{verbatim}</pre>
      {advice && <p className="soft">{advice}</p>}
      <div className="row">
        <Button variant="primary" label={agreeLabel} onClick={() => answer(true)} />
        <Button label="Cancel" onClick={() => answer(false)} />
      </div>
    </Modal>
  );
}
