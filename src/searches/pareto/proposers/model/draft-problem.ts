import { isJsonObject, type Json, type JsonObject } from '../../../../base/json';
import type { Effort, Reply } from '../../../../models/call';
import type { ModelRequest } from '../../../../models/model';
import { findJson } from '../../../../models/text/scan';
import { expectedThinking, isCutByThinking, roomAfterCut, USUAL_ROOM } from '../../../../models/thinking';
import { formatPath } from '../../../../problem/checking/faults';
import { parseProblem } from '../../../../problem/checking/parse';
import { draftPrompt } from './prompts/draft';

/** A model never says what is run or which address is called, so a draft has no evaluator. */
const DRAFTED = ['name', 'description', 'parameters', 'constraints', 'objectives', 'seeds'];

type Ask = (request: ModelRequest) => Promise<Reply>;

export interface Drafted {
  readonly fields: JsonObject;
  /** What is still wrong with it, for the user to mend. */
  readonly faults: readonly string[];
}

/** Asks a model for a problem that fits the description, and once more if the first has errors. */
export async function draftProblem(description: string, askModel: Ask, effort?: Effort): Promise<Drafted> {
  const ask = withRoomToThink(askModel, effort);
  const reply = await ask(draftPrompt(description));
  const first = draftIn(reply);
  if (first?.faults.length === 0) return first;
  const earlier = { text: first ? JSON.stringify(first.fields) : null, faults: first?.faults ?? [] };
  // The first draft is paid for, and is of use even if the second call fails.
  const second = await ask(draftPrompt(description, earlier)).then(draftIn, (error: unknown) => {
    if (first) return null;
    throw error;
  });
  const best = second && second.faults.length <= (first?.faults.length ?? Infinity) ? second : first;
  if (!best)
    throw new Error(
      "The model's replies held no problem in JSON. Say more about what can change and what is measured, or try another model.",
    );
  return best;
}

/** Adds room for thinking to each output cap, and gives only whole replies. If that room is too little, it grows once. */
function withRoomToThink(ask: Ask, effort: Effort | undefined): Ask {
  let raised: number | undefined;
  return async (request) => {
    const usual = request.maxOutputTokens + Math.max(USUAL_ROOM, expectedThinking(effort, 'high'));
    let reply = await ask({ ...request, effort, maxOutputTokens: raised ?? usual });
    if (isCutByThinking(reply) && !reply.capLowered && raised === undefined) {
      raised = roomAfterCut(usual);
      reply = await ask({ ...request, effort, maxOutputTokens: raised });
    }
    if (!reply.cutOff) return reply;
    const remedy = isCutByThinking(reply) ? 'Set a lower effort, give' : 'Give';
    throw new Error(
      `The model's reply was cut off before the draft was complete. ${remedy} its server a larger context, or try another model.`,
    );
  };
}

function draftIn({ text }: Reply): Drafted | null {
  const isProblem = (value: Json): boolean => isJsonObject(value) && 'parameters' in value;
  const value = findJson(text, isProblem).at(-1)?.value;
  if (!isJsonObject(value)) return null;
  const fields = Object.fromEntries(Object.entries(value).filter(([key]) => DRAFTED.includes(key)));
  const { errors, warnings } = parseProblem({ name: 'Draft', ...fields, evaluator: { manual: true } });
  return {
    fields,
    faults: [...errors, ...warnings].map(({ path, message }) => `${formatPath(path)} ${message}`),
  };
}
