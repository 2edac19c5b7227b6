import type { Question } from '../../../../engine/question';
import { CHAT } from '../../../../models/connection';
import { RunStop } from '../../../../run/limits/stop';
import type { ParetoContext } from '../../context';
import { agendaFor } from '../model/agenda';
import { proposalQuestion } from '../model/prompts/proposal';
import { keyFor, proposalsIn, type AskModel } from '../model/proposer';
import type { Situation } from '../proposer';
import { CLOSING, openCall } from './question';
import { replyIn } from './reading';

/**
 * Asks through a person. The question is logged as a call, and the run stops until a reply is logged for it. The
 * question stays word for word whatever happens meanwhile, since the person may have given it to their chat already.
 */
export function askingChat(context: ParetoContext): AskModel {
  return async (request, count) => {
    const { state } = context;
    const agenda = agendaFor(request, count);
    const key = keyFor(request, agenda);
    const open = openCall(state);
    if (open?.reply) {
      // If the run has moved on since the question, the reply's diagnoses may be of other failures than these.
      const asked = open.key === key ? agenda : { ...agenda, failures: [] };
      return proposalsIn(context, request, asked, { ...open.reply, ...replyIn(open.reply.text, state) });
    }
    return stopForReply(context, request, key, proposalQuestion(request, agenda), CLOSING);
  };
}

/** Logs the question, unless one is open already, and stops the run until a person brings the reply. */
export async function stopForReply(
  { state, record }: ParetoContext,
  { generation, round }: Situation,
  key: string,
  { kind, system, prompt }: Question,
  closing: string,
): Promise<never> {
  if (!openCall(state)) {
    await record({
      type: 'call-started',
      generation,
      round,
      call: state.calls.length + 1,
      key,
      kind,
      provider: CHAT,
      model: CHAT,
      system,
      prompt: `${prompt}\n\n${closing}`,
      reserved: { inputTokens: 0, outputTokens: 0 },
      price: null,
    });
  }
  throw new RunStop('reply', "Waiting for your chat's reply.");
}
