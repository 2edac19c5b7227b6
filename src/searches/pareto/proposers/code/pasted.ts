import { counted } from '../../../../base/wording';
import { configKey } from '../../../../problem/code/keys';
import type { Config } from '../../../../problem/schema';
import type { RunState } from '../../../../run/state/state';
import { openCall } from '../chat/question';
import { planNamed } from './plan';
import { proposalFrom } from './proposal';
import { EDIT_FORMAT, readCodeReply, type CodeReply } from './reply';

/** The last line of a question about code. Outside a code block, a chat would show the edits' markers as formatting. */
export const CODE_CLOSING = 'Put each edit in a code block, and leave nothing out.';

/** A person who copies the whole conversation also copies the prompt, whose example looks like an edit. */
export function pastedReply(pasted: string): CodeReply {
  return readCodeReply({ text: pasted.split(CODE_CLOSING).at(-1) ?? '', cutOff: false });
}

/** What a pasted reply to the open question gives the run, in the terms in which any pasted reply is described. */
export function readPastedEdits(
  pasted: string,
  state: RunState,
): {
  candidates: { config: Config; reason: string | null; fault: null }[];
  summary: string;
  usable: boolean;
  followUp: string | null;
} {
  if (pasted.trim().endsWith(CODE_CLOSING)) {
    const summary = 'This is the text to give to the chat. Copy what the chat answers.';
    return { candidates: [], summary, usable: false, followUp: null };
  }
  const reply = pastedReply(pasted);
  const { config, reason, refused } = proposalFrom(
    state,
    planNamed(state, openCall(state)?.key ?? ''),
    reply,
  );
  const twin = state.seen.get(configKey(state.problem.parameters, config));
  const fault =
    reply.unreadable ?? refused ?? (twin && `The edits give the code of candidate ${twin} again.`);
  if (!fault) {
    const summary = `Read ${counted(reply.edits.length, 'edit')}${reply.notes ? ' and notes' : ''}.`;
    return { candidates: [{ config, reason, fault: null }], summary, usable: true, followUp: null };
  }
  const followUp = `A program reads your replies, and it made none of the edits in the last one. ${fault}

Answer again with all of the edits of the parent, each in this form:
${EDIT_FORMAT}

${CODE_CLOSING}`;
  return { candidates: [], summary: fault, usable: false, followUp };
}
