import { Play } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { hasCode } from '../../problem/code/files';
import { withoutQuotedLines } from '../../run/causes';
import { isHybrid } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import { objectionToSkipping } from '../../searches/pareto/proposers/chat/answer';
import type { ChatQuestion } from '../../searches/pareto/proposers/chat/question';
import { readPasted } from '../../searches/pareto/proposers/chat/reading';
import { Button } from '../controls/Button';
import { Notice } from '../controls/Notice';
import { CopyButton } from '../controls/text/CopyButton';
import { TextBlock } from '../controls/text/TextBlock';
import { useDraft } from '../drafts/use-draft';
import { answerQuestion } from '../session/commands';
import { ReadCandidates } from './ReadCandidates';
import './chat.css';

const PASTED = z.object({ call: z.int(), text: z.string() });

/** The question that a run has for the person's chat, and the place for its reply. */
export function QuestionCard({ state, question }: { state: RunState; question: ChatQuestion }): ReactNode {
  const [draft, setDraft] = useDraft(state.id, 'pasted', PASTED);
  const pasted = draft?.call === question.call ? draft.text : '';
  const setPasted = (text: string): void => setDraft(text === '' ? undefined : { call: question.call, text });
  const [busy, setBusy] = useState(false);
  const reading = useMemo(() => (pasted.trim() === '' ? null : readPasted(pasted, state)), [pasted, state]);
  const answer = async (reply: string | null): Promise<void> => {
    setBusy(true);
    if (await answerQuestion(state.id, question.call, reply)) setPasted('');
    setBusy(false);
  };
  return (
    <section
      className="card padded stack chat-question"
      aria-label="Question for your chat"
      data-focus-returns=".chat-steps button"
    >
      <h2>Question {question.number} for your chat</h2>
      <div className="chat-steps">
        <div className="stack tight">
          <div className="row apart">
            <h3>1. Copy this into a new chat</h3>
            <CopyButton label="Copy the prompt" text={question.text} variant={reading ? '' : 'primary'} />
          </div>
          <TextBlock text={question.text} />
        </div>
        <div className="stack tight">
          <div className="row apart">
            <h3>2. Paste its whole reply here</h3>
            {reading && <Button variant="quiet" label="Clear" onClick={() => setPasted('')} />}
          </div>
          <textarea
            className="input"
            aria-label="The chat's reply"
            placeholder={`Any text around the ${hasCode(state.problem.parameters) ? 'edits' : 'JSON'} does no harm.`}
            spellCheck={false}
            value={pasted}
            onChange={({ target }) => setPasted(target.value)}
            onPaste={({ currentTarget }) => reading?.usable === false && currentTarget.select()}
          />
        </div>
      </div>
      {reading && (
        <Notice
          warm={!reading.usable}
          action={
            reading.followUp && (
              <CopyButton label="Copy the follow-up" text={reading.followUp} variant="small" />
            )
          }
        >
          {withoutQuotedLines(reading.summary)}
          {reading.usable && !reading.followUp && isHybrid(state) && ' The surrogate may pass over some.'}
          {reading.followUp &&
            (reading.usable
              ? ' Go on, or give the chat the follow-up.'
              : ' Give this follow-up to the same chat, and paste its new reply.')}
        </Notice>
      )}
      {reading?.followUp && (!reading.usable || !isSecureContext) && <TextBlock text={reading.followUp} />}
      {reading?.usable && <ReadCandidates state={state} candidates={reading.candidates} />}
      <div className="row">
        <Button
          variant={reading?.usable ? 'primary' : ''}
          icon={Play}
          label="Go on with this reply"
          disabled={!reading?.usable || busy}
          onClick={() => void answer(pasted)}
        />
        {!objectionToSkipping(state) && (
          <Button
            variant="quiet"
            label="Skip, and let the surrogate go on"
            disabled={busy}
            onClick={() => void answer(null)}
          />
        )}
      </div>
    </section>
  );
}
