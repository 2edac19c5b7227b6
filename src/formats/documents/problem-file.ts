import { isRecord, mapValues, type Raw } from '../../base/json';
import { inMegabytes, LIMITS } from '../../base/limits';
import { lineFinder, withPlainLines } from '../../base/text';
import { messageOf } from '../../base/wording';
import { formatPath, type Fault } from '../../problem/checking/faults';
import { parseProblem, TOO_DEEP, type Parsed } from '../../problem/checking/parse';
import { searchKindOf } from '../../searches/table';
import type { ReadData } from '../prompt/dataset';
import { readPromptProblem } from '../prompt/problem';
import { readDocument } from './document';
import type { ParsedDocument } from './document-parts';

/** A fault with its place in the text. */
export interface Finding extends Fault {
  readonly line: number;
}

export interface ProblemFileOptions {
  /** The name of a problem that has none, such as the file's. */
  readonly name?: string;
  /** Gives the text of the file that `evaluator.file` names, or throws with the cause. */
  readonly readFile?: (path: string) => string;
  readonly readData?: ReadData;
}

const TOO_LARGE = `The problem is larger than the limit of ${inMegabytes(LIMITS.problemBytes)}.`;

/** Reads a problem from JSON or YAML, with every error and warning at its line. */
export function readProblem(source: string, options: ProblemFileOptions = {}): Parsed<Finding> {
  if (source.length > LIMITS.problemBytes) return refused(TOO_LARGE);
  const text = withPlainLines(source);
  if (text.trim() === '') return refused('The problem file is empty.');
  let document: ParsedDocument;
  try {
    document = readDocument(text);
  } catch (error) {
    if (error instanceof RangeError) return refused(TOO_DEEP.message);
    throw error;
  }
  const lineAt = lineFinder(text);
  if (document.faults.length > 0) {
    const shown = document.faults.slice(0, MOST_SHOWN);
    const errors = shown.map(({ offset, message }) => ({ path: [], message, line: lineAt(offset) }));
    return { problem: null, errors, warnings: [] };
  }

  const { value, faults } = withOutsideParts(document.value, options);
  const { problem, errors, warnings } =
    isRecord(value) && searchKindOf(value) === 'prompt'
      ? readPromptProblem(value, options.readData ?? noData)
      : parseProblem(value);
  const withLines = (list: readonly Fault[]): Finding[] =>
    atMostShown(list)
      .map((fault) => ({ ...fault, line: lineAt(document.offsetOf(fault.path)) }))
      .sort((a, b) => a.line - b.line);
  // Where a file could not be read, further faults under the same key would only repeat that.
  const others = (list: readonly Fault[]): readonly Fault[] =>
    list.filter(
      ({ path }) => !faults.some((fault) => fault.path.slice(0, -1).every((key, at) => key === path[at])),
    );
  return {
    problem: faults.length > 0 ? null : problem,
    errors: withLines([...faults, ...others(errors)]),
    warnings: withLines([...(document.warnings ?? []), ...others(warnings)]),
  };
}

function noData(): never {
  throw new Error('put its rows in "rows"');
}

const MOST_SHOWN = 1000;

/** Finding a fault's line takes a search of the document, and nobody reads past this many. */
function atMostShown(faults: readonly Fault[]): readonly Fault[] {
  if (faults.length <= MOST_SHOWN) return faults;
  const message = `Only the first ${MOST_SHOWN} of ${faults.length} are shown.`;
  return [{ path: [], message }, ...faults.slice(0, MOST_SHOWN)];
}

/** `parameters.batch.low must be a number, not "1"`. */
export function describeFault({ path, message }: Fault): string {
  return path.length > 0 ? `${formatPath(path)} ${message}` : message;
}

interface Filled {
  readonly value: unknown;
  readonly faults: readonly Fault[];
}

/** Fills in what lies outside the text: the name, the evaluator's source, and the files of code parameters. */
export function withOutsideParts(raw: unknown, options: ProblemFileOptions): Filled {
  if (!isRecord(raw)) return { value: raw, faults: [] };
  const { value, faults } = withCodeSources(raw, options);
  const filled = withEvaluatorSource(value, options);
  return { value: filled.value, faults: [...faults, ...filled.faults] };
}

/** Fills in the `source` of each code parameter that has none. */
export function withCodeSources(raw: Raw, options: ProblemFileOptions): Filled & { readonly value: Raw } {
  const faults: Fault[] = [];
  const withSource = (parameter: unknown, name: string): unknown => {
    if (!isRecord(parameter) || typeof parameter.type !== 'string') return parameter;
    if (parameter.type.trim().toLowerCase() !== 'code') return parameter;
    if (typeof parameter.file !== 'string' || parameter.source !== undefined) return parameter;
    try {
      if (!options.readFile) throw new Error('put its text in "source"');
      return { ...parameter, source: options.readFile(parameter.file) };
    } catch (error) {
      faults.push({ path: ['parameters', name, 'file'], message: `can't be read: ${messageOf(error)}` });
      return parameter;
    }
  };
  const parameters = isRecord(raw.parameters) && { parameters: mapValues(raw.parameters, withSource) };
  return { value: { ...raw, ...parameters }, faults };
}

function withEvaluatorSource(raw: Raw, { name, readFile }: ProblemFileOptions): Filled {
  const value = { ...raw, name: raw.name ?? name };
  const key = isRecord(raw.metric) && raw.metric.type === 'code' ? 'metric' : 'evaluator';
  const evaluator = raw[key];
  if (!isRecord(evaluator)) return { value, faults: [] };
  if (typeof evaluator.file !== 'string' || evaluator.source !== undefined) return { value, faults: [] };
  try {
    if (!readFile) throw new Error('put its text in "source"');
    const source = readFile(evaluator.file);
    const language = /\.py$/i.test(evaluator.file) ? 'python' : 'javascript';
    return { value: { ...value, [key]: { language, ...evaluator, source } }, faults: [] };
  } catch (error) {
    return { value, faults: [{ path: [key, 'file'], message: `can't be read: ${messageOf(error)}` }] };
  }
}

function refused(message: string): Parsed<Finding> {
  return { problem: null, errors: [{ path: [], message, line: 1 }], warnings: [] };
}
