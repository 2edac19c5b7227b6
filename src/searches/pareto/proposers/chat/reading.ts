import { canonicalKey, isJsonObject } from '../../../../base/json';
import { counted, shorten } from '../../../../base/wording';
import { bullets } from '../../../../models/text/layout';
import { versionsOfPasted } from '../../../../models/text/pasted';
import { findJson } from '../../../../models/text/scan';
import { hasCode } from '../../../../problem/code/files';
import { faultsIn, normaliseConfig } from '../../../../problem/config';
import { namesIn, neededBy } from '../../../../problem/constraints';
import { holds, partsOf } from '../../../../problem/linear/recognition';
import type { Config, Problem } from '../../../../problem/schema';
import type { RunState } from '../../../../run/state/state';
import { spaceOf } from '../../state/guidance';
import { readPastedEdits } from '../code/pasted';
import { readCandidates } from '../model/replies/candidates';
import { itemsUnder } from '../model/replies/insights';
import { addingUp } from '../model/replies/sums';
import { CLOSING } from './question';

const FAULTS_NAMED = 5;
const NOTES = {
  diagnoses: ['diagnosis', 'diagnoses'],
  guide: ['rule for staying valid', 'rules for staying valid'],
  insights: ['insight', 'insights'],
  beliefs: ['belief', 'beliefs'],
} as const;

export interface PastedCandidate {
  readonly config: Config;
  readonly reason: string | null;
  /** Why it will not be measured, as far as that can be told without the evaluator. */
  readonly fault: string | null;
}

/** What a pasted text gives the run. */
export interface Reading {
  readonly candidates: readonly PastedCandidate[];
  /** Says what was read, or why the run can't go on with it. */
  readonly summary: string;
  readonly usable: boolean;
  /** A message for the same chat, which asks it to mend its reply. It is null if the chat has nothing to mend. */
  readonly followUp: string | null;
}

/** The version of a pasted text from which most can be read. Of equally good ones, it is the least changed. */
export function replyIn(pasted: string, state: RunState): { text: string; cutOff: boolean } {
  // A person who copies the whole conversation also copies the prompt, whose example looks like a candidate.
  const afterPrompt = pasted.split(CLOSING).at(-1) ?? '';
  const versions = versionsOfPasted(afterPrompt).map((text) => {
    const answer = findJson(text, (value) => isJsonObject(value) && 'candidates' in value).at(-1);
    const sound = candidatesIn(text, state).filter(({ fault }) => fault === null).length;
    // Where the whole can't be read, single candidates in it often can.
    const cutOff = answer ? answer.open.size > 0 : /"candidates"\s*:/.test(text);
    return { text, cutOff, worth: 3 * sound + (answer ? (cutOff ? 1 : 2) : 0) };
  });
  const { text, cutOff } = versions.reduce((best, other) => (other.worth > best.worth ? other : best));
  return { text, cutOff };
}

/** Reads a pasted reply as the run would, and records nothing. */
export function readPasted(pasted: string, state: RunState): Reading {
  if (hasCode(state.problem.parameters)) return readPastedEdits(pasted, state);
  const reply = replyIn(pasted, state);
  const candidates = candidatesIn(reply.text, state);
  const refused = (summary: string, followUp: string | null): Reading => ({
    candidates,
    summary,
    usable: false,
    followUp,
  });
  if (reply.text.trim() === '') {
    const isPrompt = pasted.includes(CLOSING);
    return refused(
      isPrompt ? 'This is the text to give to the chat. Copy what the chat answers.' : 'The reply is empty.',
      null,
    );
  }
  const { unreadable } = readCandidates(reply, state.problem.parameters);
  if (unreadable) return refused(unreadable, followUpTo(unreadable, state));

  const faults = candidates.flatMap(({ fault }, index) => (fault ? `Number ${index + 1}: ${fault}` : []));
  if (faults.length === candidates.length) {
    const summary = "None of the reply's candidates can be measured.";
    return refused(summary, followUpTo(`${summary}\n${bullets(faults.slice(0, FAULTS_NAMED))}`, state));
  }
  const notes = Object.entries(NOTES).flatMap(([key, [one, many]]) => {
    const count = itemsUnder(key as keyof typeof NOTES, reply.text)?.length ?? 0;
    return count > 0 ? `${count} ${count === 1 ? one : many}` : [];
  });
  const summary = [
    `Read ${[counted(candidates.length, 'candidate'), ...notes].join(', ')}.`,
    faults.length > 0 && `Of the candidates, ${faults.length} will be left out.`,
    reply.cutOff && 'The reply is cut off or damaged, so only what is complete was read.',
  ];
  return {
    candidates,
    summary: summary.filter(Boolean).join(' '),
    usable: true,
    followUp: reply.cutOff ? followUpTo('It was cut off, or its JSON was not valid.', state) : null,
  };
}

function candidatesIn(text: string, state: RunState): PastedCandidate[] {
  const { parameters } = state.problem;
  const earlier = new Set<string>();
  return readCandidates({ text, cutOff: false }, parameters).candidates.map((given) => {
    const adjusted = addingUp({ ...given, author: 'model-offspring' }, state.problem);
    const config = normaliseConfig(parameters, adjusted.config);
    const key = canonicalKey(config);
    const isRepeat = state.seen.has(key) || earlier.has(key);
    earlier.add(key);
    const fault =
      faultsIn(spaceOf(state), config).join('; ') ||
      linearFaultIn(state.problem, config) ||
      (isRepeat && 'it has been proposed before');
    return { config, reason: adjusted.reason, fault: fault ? `${shorten(fault, 300)}.` : null };
  });
}

/** Linear constraints can be checked without running the problem's code, which the others need. */
function linearFaultIn({ parameters, constraints }: Problem, config: Config): string | undefined {
  const broken = constraints.find(
    (text) =>
      neededBy(namesIn(text), parameters).every((name) => Object.hasOwn(config, name)) &&
      partsOf(text, parameters).linear.some((part) => !holds(part, config)),
  );
  return broken && `it breaks the constraint ${broken}`;
}

function followUpTo(fault: string, { problem }: RunState): string {
  const config = Object.keys(problem.parameters).map((name) => `${JSON.stringify(name)}: VALUE`);
  return `A program reads your replies, and it could not use all of the last one. ${fault}

Answer again with one JSON object that has the keys I asked for, and keep each sentence short. Its candidates must be \
new, and must have this form:
"candidates": [{"config": {${config.join(', ')}}, "reason": SENTENCE, "parents": LIST}]

${CLOSING}`;
}
