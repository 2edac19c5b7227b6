import { z } from 'zod';
import type { Fault } from '../checking/faults';

/** The keys that an evaluator of any kind may have. */
export const commonKeys = {
  /** Seconds for one evaluation. */
  timeout: z.number().positive().optional(),
  /** Measurements of each candidate. */
  repeats: z.int().min(1).max(1000).optional(),
  /** Whether one config gives different results. Without it, the run finds out. */
  noisy: z.boolean().optional(),
  /** The most evaluations that may run at once, whatever the run's settings say. 1 for anything that is timed. */
  concurrency: z.int().min(1).optional(),
};

/** An evaluator as a file has it, before it is checked. */
export type RawEvaluator = Readonly<Record<string, unknown>>;

/** Writes a program and its arguments as one line, quoted as the reader's shell or form needs. */
export type FormatCommand = (words: readonly string[]) => string;

/** All that shared code may know about one kind of evaluator. A fact that is left out does not hold. */
export interface EvaluatorDefinition<Spec> {
  readonly schema: z.ZodObject & z.ZodType<Spec>;
  /** The forms in which the published JSON Schema offers this kind. */
  readonly published: readonly z.ZodType[];
  /** The keys that select this kind, in the words of the error that asks for an evaluator. */
  readonly keys: string;
  matches(raw: RawEvaluator): boolean;
  /** Finds the errors that the schema can't. */
  check?(raw: RawEvaluator, parameters: readonly string[]): Iterable<Fault>;

  /** A measurement may take real time or money, so users are warned before they lose or repeat one. */
  readonly costly: boolean;
  /** A person enters the results, so the run stops and waits for them. */
  readonly byHand?: boolean;
  /** It starts processes and keeps their input and output in files. A page reaches it through `paretoscope serve`. */
  readonly needsMachine?: boolean;
  /** It can refuse or identify a config without measuring it. The run does that itself, also with a queue. */
  inspects?(spec: Spec): boolean;
  /** Seconds for one evaluation, if the default of an hour does not suit. */
  readonly defaultTimeout?: number;
  /** The limits of the JavaScript sandbox, if the evaluator runs there beside the constraints. */
  sandboxLimits?(spec: Spec): { readonly timeout?: number; readonly memory?: number };
  /** The folder that it reads, from the problem file's. It is stored in `directory` as an absolute path. */
  directoryOf?(spec: Spec): string;
  /** The values that must agree between a run and `paretoscope serve`. Without it, the whole evaluator must. */
  identityOf?(spec: Spec): readonly unknown[];
  /** The address that it sends configs to. The page asks for the user's consent to it. */
  addressOf?(spec: Spec): string;

  /** What it does outside the sandbox, in full, or null. The user must agree to this to resume another's log. */
  describeAccess(spec: Spec, format: FormatCommand): string | null;
  /** A sentence for the problem's overview, and a text to show verbatim below it. */
  summarise(spec: Spec, format: FormatCommand): { readonly sentence: string; readonly verbatim?: string };
  readonly form: EvaluatorForm;
}

/** How the page's form offers a kind. */
export interface EvaluatorForm {
  readonly label: string;
  /** Kinds are offered from the lowest position up. */
  readonly position: number;
  readonly help: string;
  /** The evaluator that the form begins with, given the names of the problem's parameters and objectives. */
  starter(parameters: readonly string[], objectives: readonly string[]): object;
  /** The fields for the kind's own keys, each on a line of its own. */
  readonly fields: readonly EvaluatorField[];
  /** The fields that few problems need. They are folded away, and stand side by side. */
  readonly more?: readonly EvaluatorField[];
}

export interface EvaluatorField {
  readonly name: string;
  readonly label: string;
  /** `templates` is a list of files with their texts, and a language is an editor for code. */
  readonly as: 'text' | 'number' | 'words' | 'list' | 'mapping' | 'templates' | 'javascript' | 'python';
  readonly hint?: string;
  readonly placeholder?: string;
  /** What an empty field stands for. Without it, the key is removed. */
  readonly empty?: unknown;
}
