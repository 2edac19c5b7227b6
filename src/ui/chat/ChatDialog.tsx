import type { ReactNode } from 'react';
import { chooseChat, useConnection } from '../connection/store';
import { Button } from '../controls/Button';
import { Modal } from '../controls/Modal';
import { closeChatDialog } from './store';
import './chat.css';

export default function ChatDialog(): ReactNode {
  const connection = useConnection((store) => store.connection);
  const choose = (): void => {
    chooseChat();
    closeChatDialog();
  };
  return (
    <Modal
      title="Use any chat"
      description="ChatGPT, Claude, Gemini or any other chat can propose candidates. You carry the messages, so that needs no API key."
      onClose={closeChatDialog}
    >
      <ol className="chat-how">
        <li>
          The run stops and shows a prompt, with your problem and its results. You copy it into your chat.
        </li>
        <li>You paste the reply back, and see what was read from it.</li>
        <li>
          The built-in surrogate works between questions, so 30 evaluations take at most 4 of them. Code takes
          one question for each version.
        </li>
      </ol>
      <p className="faint">
        Improving a prompt takes hundreds of calls, so that still needs a model with an API.
        {connection && ` The chat takes the place of ${connection.model}, and any key for that is forgotten.`}
      </p>
      <Button variant="primary large" label="Use my chat" onClick={choose} />
    </Modal>
  );
}
