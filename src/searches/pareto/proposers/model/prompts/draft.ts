import type { ModelRequest } from '../../../../../models/model';

const SYSTEM = `You turn a person's description of something they want to tune into an optimisation problem. Reply with one JSON object and nothing else.

Its keys:
- "name": a few words.
- "description": what is tuned and what is known about it, for whoever will propose configs.
- "parameters": an object with an entry for each thing that may change, under a snake_case name. An entry is one of
  {"type": "int", "low": 1, "high": 64}, {"type": "float", "low": 0, "high": 1}, {"type": "categorical", "choices": ["a", "b"]}, {"type": "bool"}, {"type": "text"},
  {"type": "permutation", "items": ["a", "b", "c"]} for the order of all the items, {"type": "subset", "items": ["a", "b", "c"]} for some of them, with an optional "min" and "max" number. A choice may be null or a list.
  A range may have "log": true if it spans orders of magnitude and low is above 0, and a "step". Any entry may have a "description", a "unit", and "when": {"other_parameter": [values]} or {"other_number": {"min": 2, "max": 8}} if it matters only then.
- "objectives": a list of {"name": a snake_case name, "goal": "min" or "max", "unit": its unit}. For a value to hit, give "goal": "target" and "target": the number.
- "constraints": a list of JavaScript conditions on the parameters. Only those that the person states. The shares of a mixture are floats, with a condition such as "a + b + c === 1".
- "seeds": a list with the config that the person uses today, if they gave every value. Otherwise an empty list.

Keep to the person's own names, ranges and units. Where they give no range, choose one that an expert would try.`;

/** `earlier` is a draft to mend. Its text is null if the reply held none. */
export function draftPrompt(
  description: string,
  earlier?: { text: string | null; faults: readonly string[] },
): ModelRequest {
  const mend = earlier?.text
    ? `\n\nYour first draft:\n${earlier.text}\n\nIt has these faults. Reply with the whole problem, mended.\n${earlier.faults.map((fault) => `- ${fault}`).join('\n')}`
    : '\n\nReply with the JSON object alone. It must have "parameters" and "objectives".';
  return {
    system: SYSTEM,
    prompt: `The description:\n${description.trim()}${earlier ? mend : ''}`,
    maxOutputTokens: 8000,
  };
}
