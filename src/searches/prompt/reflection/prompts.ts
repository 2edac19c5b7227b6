import { type JsonObject } from '../../../base/json';
import { shorten } from '../../../base/wording';
import type { Question } from '../../../engine/question';
import { bullets, fenced, fieldsAsText, section, sections } from '../../../models/text/layout';
import { placeholdersIn } from '../../../problem/template';
import type { Components } from '../problem/schema';
import type { RowResult } from '../state/records';
import { ERROR_SOURCES } from '../wording';
import { traceFor } from './trace';

/** What a model is told about any text that it rewrites. */
export interface RewriteRequest {
  readonly description: string;
  readonly components: Components;
  readonly component: string;
  readonly lowerIsBetter: boolean;
  /** From the user. */
  readonly note: string;
  /** Characters that the cap leaves for this component. */
  readonly room: number | null;
}

export interface Example {
  readonly inputs: JsonObject;
  readonly result: RowResult;
}

const SYSTEM =
  'You improve the instructions that a language model or a program is given. You find the general rule behind each mistake, and you write plainly.';

/** However long the rows are, a prompt stays within this many characters of them. */
const ROOM_FOR_EXAMPLES = 36_000;

export function reflectionQuestion(request: RewriteRequest, examples: readonly Example[]): Question {
  const { components, component } = request;
  const text = components[component] ?? '';
  return {
    kind: 'reflection',
    system: SYSTEM,
    stableLength: SYSTEM.length + purpose(request).length,
    prompt: sections(
      purpose(request),
      section('The current text', fenced(text)),
      otherParts(request),
      section('How it did', listed(examples, request)),
      section(
        'Your task',
        sections(
          'Write a better version of the current text. Work out why the weak cases went wrong, and add the rule, fact or format that would have put them right. Keep what already works.',
          rules(request, text),
        ),
      ),
    ),
    answerTokens: roomToAnswer(text),
  };
}

/** For two candidates that are each strong where the other is weak. */
export function crossoverQuestion(
  request: RewriteRequest,
  other: string,
  strengths: readonly [readonly Example[], readonly Example[]],
): Question {
  const text = request.components[request.component] ?? '';
  return {
    kind: 'crossover',
    system: SYSTEM,
    stableLength: SYSTEM.length + purpose(request).length,
    prompt: sections(
      purpose(request),
      section('Text A', fenced(text)),
      section('Text B', fenced(other)),
      otherParts(request),
      section('Training cases that only A did well', listed(strengths[0], request)),
      section('Training cases that only B did well', listed(strengths[1], request)),
      section(
        'Your task',
        sections(
          'Each of the two texts scores better than the other on some cases. Write one text with the strengths of both. Say each thing once, and settle any point on which they disagree.',
          rules(request, `${text}\n${other}`),
        ),
      ),
    ),
    answerTokens: roomToAnswer(text + other),
  };
}

/** This is the same in every call, so it comes first, where a provider can cache it. */
function purpose({ description }: RewriteRequest): string {
  return section('What it is for', shorten(description, 4000));
}

function otherParts({ components, component }: RewriteRequest): string {
  const others = Object.entries(components).filter(([name]) => name !== component);
  return section(
    `The other parts, which stay as they are (yours is "${component}")`,
    others
      .slice(0, 10)
      .map(([name, text]) => `${name}: ${shorten(JSON.stringify(text), 1500)}`)
      .join('\n'),
  );
}

function listed(examples: readonly Example[], request: RewriteRequest): string {
  const { lowerIsBetter, component, components } = request;
  const room = Math.max(200, Math.floor(ROOM_FOR_EXAMPLES / examples.length / 3));
  const cut = (text: string): string => shorten(text, room);
  return sections(
    ...examples.map(({ inputs, result: { output, earlier = [], trace, score, feedback, error } }, index) =>
      [
        `### Case ${index + 1}`,
        `Input:\n${cut(fieldsAsText(inputs))}`,
        ...earlier.map((text, step) => `Output of step ${step + 1}:\n${shorten(cut(text), 2000)}`),
        trace && `Trace:\n${traceFor(component, components, trace, room)}`,
        output && `Output:\n${cut(output)}`,
        error
          ? `Error from ${ERROR_SOURCES[error.source]}: ${error.message}`
          : `Score (${lowerIsBetter ? 'lower' : 'higher'} is better): ${score}`,
        feedback && `Feedback: ${cut(feedback)}`,
      ]
        .filter(Boolean)
        .join('\n'),
    ),
  );
}

function rules({ note, room }: RewriteRequest, old: string): string {
  const placeholders = placeholdersIn(old).map((name) => `{{${name}}}`);
  return bullets([
    'It will be used on other inputs, so do not copy these into it.',
    placeholders.length > 0 && `Keep ${placeholders.join(', ')} exactly as written.`,
    room === null ? 'Keep it as short as it can be.' : `It may have at most ${room} characters.`,
    note && `Follow this note from its owner: ${note}`,
    'You may first say in a few sentences what went wrong. End with the whole new text in one block between lines of three backticks.',
  ]);
}

function roomToAnswer(text: string): number {
  return 2000 + Math.ceil(text.length / 2);
}
