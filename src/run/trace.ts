import { z } from 'zod';
import { ignoringErrors } from '../base/errors';
import { isList, isRecord } from '../base/json';
import { LOGGED_TEXT } from '../base/limits';
import { counted, shorten } from '../base/wording';

/** What a user's pipeline did on one row: its model calls, tool calls, retrieved texts and the like, in order. */
export const traceSchema = z.array(
  z.object({
    name: z.string().optional(),
    /** The component that the step used. */
    component: z.string().optional(),
    texts: z.record(z.string(), z.string()),
  }),
);
export type Trace = z.infer<typeof traceSchema>;
export type TraceStep = Trace[number];

const MOST = { steps: 40, texts: 12, name: 60, characters: LOGGED_TEXT };

/** Reads what an evaluator gave as `trace`: a list of steps, a mapping of them by name, or one text. */
export function readTrace(given: unknown): Trace {
  const named = isRecord(given)
    ? Object.entries(given).flatMap(([name, value]) =>
        (isList(value) && value.every(isRecord) ? value : [value]).map((step) => ({ name, step })),
      )
    : (isList(given) ? given : typeof given === 'string' && given ? [given] : []).map((step) => ({ step }));
  // The end of a long trace is kept too, since that is where an agent gives its answer or gives up.
  const omitted = named.length - (MOST.steps - 1);
  const kept =
    named.length > MOST.steps
      ? named.toSpliced(MOST.steps / 2, omitted, { step: { 'left out': counted(omitted, 'step') } })
      : named;
  return fitted(kept.map(stepFrom), MOST.characters);
}

function stepFrom(given: { name?: string; step: unknown }): TraceStep {
  const isPlain = isRecord(given.step) && !(given.step instanceof Error);
  const {
    name = given.name,
    component,
    ...rest
  } = isPlain ? (given.step as Record<string, unknown>) : { text: given.step };
  const texts = Object.entries(rest)
    .filter(([, value]) => value !== undefined && typeof value !== 'function')
    .slice(0, MOST.texts)
    .map(([key, value]) => [shorten(key, MOST.name), textFor(value)] as const);
  const label = (value: unknown): string | undefined =>
    value === undefined || value === null ? undefined : shorten(textFor(value), MOST.name);
  // A step that has a name of its own may still stand under a component's.
  return {
    name: label(name),
    component: label(component ?? (name === given.name ? undefined : given.name)),
    texts: Object.fromEntries(texts),
  };
}

/** A function in a program can give any value, such as an error or an object that refers to itself. */
function textFor(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value instanceof Error || typeof value === 'bigint') return String(value);
  if (isList(value) && value.every((item) => typeof item === 'string')) return value.join('\n');
  return ignoringErrors(() => JSON.stringify(value)) ?? '(not JSON)';
}

/** The trace with its longest texts cut to one length, so that all of them together fit the room. */
export function fitted(trace: Trace, room: number): Trace {
  const lengths = trace.flatMap(({ texts }) => Object.values(texts).map(({ length }) => length));
  let [left, longest] = [room, Infinity];
  for (const [index, length] of lengths.sort((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) {
      longest = Math.max(1, share);
      break;
    }
    left -= length;
  }
  return trace.map((step) => ({
    ...step,
    texts: Object.fromEntries(Object.entries(step.texts).map(([key, text]) => [key, shorten(text, longest)])),
  }));
}
