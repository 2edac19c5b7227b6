/** The library's whole contract. The code is checked against it, and the build writes out `SettingOptions`. */

import type { SettingOptions } from './setting-options';

export type Value = null | boolean | number | string | readonly Value[] | { readonly [key: string]: Value };
type Choice = string | number | boolean | null | readonly Value[];
type Numbers = Readonly<Record<string, number>>;

export type Parameter = {
  readonly description?: string;
  readonly unit?: string;
  /** Its value in results that were measured without it. */
  readonly default?: Value;
  /** It is active only while each named parameter has one of the listed values, or lies between the bounds. */
  readonly when?: Readonly<
    Record<string, readonly Choice[] | { readonly min?: number; readonly max?: number }>
  >;
} & (
  | {
      readonly type: 'int' | 'float';
      readonly low: number;
      readonly high: number;
      readonly step?: number;
      readonly log?: boolean;
    }
  | { readonly type: 'categorical'; readonly choices: readonly Choice[] }
  | { readonly type: 'bool' }
  | { readonly type: 'permutation'; readonly items: readonly (string | number)[] }
  | {
      readonly type: 'subset';
      readonly items: readonly (string | number)[];
      readonly min?: number;
      readonly max?: number;
    }
  | { readonly type: 'text'; readonly maxLength?: number }
  /** `source` is the text of `file`, and the seed. A config holds its own version of that text. */
  | { readonly type: 'code'; readonly file: string; readonly source?: string }
  | { readonly type: 'json'; readonly schema?: Readonly<Record<string, Value>> }
);

/** A limit on an objective, or on any other number in a result. It has a `min`, a `max` or both. */
export interface Requirement {
  readonly name: string;
  readonly min?: number;
  readonly max?: number;
}

/** Some values of one parameter: the numbers from `min` to `max`, either of which may be left out, or some `choices`. */
export interface Region {
  readonly parameter: string;
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly Choice[];
}

/** What you expect of the results. The search leans on it until the results refute it. */
export type Belief = { readonly reason?: string } & (
  | (Region & { readonly type: 'promising'; readonly objective?: string })
  | { readonly type: 'raises' | 'lowers'; readonly parameter: string; readonly objective: string }
  | { readonly type: 'fails'; readonly conditions: readonly Region[] }
);

/** A problem file's content. Of its evaluator, only `noisy` is used. */
export interface Problem {
  readonly name: string;
  readonly description?: string;
  readonly parameters: Readonly<Record<string, Parameter>>;
  readonly objectives: readonly {
    readonly name: string;
    readonly goal: 'min' | 'max' | 'target';
    /** For the goal `target`, the value to come near to. */
    readonly target?: number;
    /** A version of code that beats this value is flagged as too good. */
    readonly bestKnown?: number;
    readonly unit?: string;
    readonly description?: string;
  }[];
  /** JavaScript expressions over the parameters. */
  readonly constraints?: readonly string[];
  /** A candidate that misses one is never on the front. On resuming, these replace those of the saved run. */
  readonly requirements?: readonly Requirement[];
  /** On resuming, these replace your beliefs in the saved run. */
  readonly beliefs?: readonly Belief[];
  readonly seeds?: readonly Readonly<Record<string, Value>>[];
  readonly example?: Readonly<Record<string, Value>>;
  /** An evaluation has so many steps, such as epochs. It reports after each, and may be stopped after any. */
  readonly steps?: number;
  /** `noisy` says whether one config gives different results. Without it, the run finds out. */
  readonly evaluator?: object & { readonly noisy?: boolean };
  readonly reference?: { readonly point?: Numbers };
}

type ValueOf<P> = P extends { type: 'int' | 'float' }
  ? number
  : P extends { type: 'bool' }
    ? boolean
    : P extends { type: 'text' | 'code' }
      ? string
      : P extends { choices: readonly (infer Each)[] }
        ? Each
        : P extends { items: readonly (infer Item)[] }
          ? Item[]
          : Value;

/** A value for each parameter. One that has a condition may be absent. */
export type Config<P extends Problem = Problem> = {
  [Name in keyof P['parameters']]:
    ValueOf<P['parameters'][Name]> | (P['parameters'][Name] extends { when: object } ? undefined : never);
};

type RequiredName<P> = P extends { requirements: readonly { name: infer Name extends string }[] }
  ? string extends Name
    ? never
    : Name
  : never;

/** A number for each objective, or an error. A required number stands beside them, or in `metrics`. With one objective, a bare number will do. */
export type Measurement<P extends Problem = Problem> =
  | number
  | { readonly error: string; readonly feedback?: string }
  | (Readonly<Record<P['objectives'][number]['name'], number>> &
      Readonly<Partial<Record<RequiredName<P>, number>>> & {
        readonly feedback?: string;
        readonly metrics?: Numbers;
      });

/** The numbers so far, by the names that the result will give them. With one objective, a bare number will do. */
export type StepValues = number | Numbers;

/** What `evaluate` is given beside the config. */
export interface Job {
  /** Aborts when the run pauses, or when this evaluation should stop. What it then returns is ignored. */
  readonly signal: AbortSignal;
  readonly seed: number;
  /** The lowest number from 0 that no other running evaluation of this process has, such as for choosing a GPU. */
  readonly slot: number;
  /** Reports a step, from 1. Once it has resolved, `signal` says whether to stop. Without `steps` it does nothing. */
  readonly report: (step: number, values: StepValues) => Promise<void>;
}

export interface Candidate<P extends Problem = Problem> {
  /** From 1, so that it is at `candidates[id - 1]`. */
  readonly id: number;
  readonly generation: number;
  readonly config: Config<P>;
  readonly author: string;
  readonly parents: readonly number[];
  readonly reason: string | null;
  readonly measured: boolean;
  /** Why it was passed over, or null. */
  readonly screened: string | null;
  /** The plain means of its measurements. */
  readonly objectives: Numbers | null;
  readonly metrics: Numbers | null;
  /** The number of measurements in those means. */
  readonly measurements: number;
  /** In a noisy run, the values on which the front rests, with their standard errors. Otherwise null. */
  readonly estimates: Readonly<Record<string, { readonly value: number; readonly error: number }>> | null;
  /** Its results come from an earlier set-up, so it is off the front until it is measured again. */
  readonly outdated: boolean;
  /** Why its result does not apply to the problem as it stands, or null. It keeps its objectives. */
  readonly excluded: string | null;
  /** Why a version of code has a result that may be too good to be true. It is absent if nothing points to that. */
  readonly suspect?: string;
  /** The step after which its evaluation was stopped, or null. A stopped candidate has no objectives. */
  readonly stoppedAt: number | null;
  /** What it reported after each step, in a problem with steps. */
  readonly reports?: readonly { readonly step: number; readonly values: Numbers }[];
  /** The names of the requirements that it misses. It keeps its objectives. */
  readonly unmet: readonly string[];
  /** How far it is outside each of those. Null for a number that was not reported. */
  readonly missedBy: Readonly<Record<string, number | null>>;
  readonly failure: { readonly phase: string; readonly message: string } | null;
  readonly insight: string | null;
  readonly insightSource: 'model' | 'computed' | null;
}

export type Verdict = 'better' | 'unclear' | 'worse';

/** What fresh measurements of two candidates showed, which were made in turn. */
export interface Confirmation {
  readonly candidate: number;
  readonly comparedWith: number;
  /** The fresh measurements of each that gave a result. */
  readonly counts: { readonly candidate: number; readonly comparedWith: number };
  /** The chance that all of the intervals hold together. */
  readonly confidence: number;
  readonly objectives: readonly {
    readonly name: string;
    /** The means of the fresh measurements. */
    readonly candidate: number;
    readonly comparedWith: number;
    /** The candidate's value less the other's. If it is `relative`, it is a share of the other's: -0.12 is 12% lower. */
    readonly change: number;
    readonly interval: readonly [low: number, high: number];
    readonly relative: boolean;
    readonly verdict: Verdict;
  }[];
  readonly verdict: Verdict;
  /** For an unclear verdict, about how many more measurements would tell. Otherwise null. */
  readonly moreMeasurements: number | null;
  /** The verdict in plain words. */
  readonly text: string;
}

/** Two candidates to compare, by their ids. The budget grows as far as their measurements need. */
export interface ConfirmationRequest {
  /** By default, the run's pick. */
  readonly candidate?: number;
  /** By default, the seed. */
  readonly comparedWith?: number;
  /** The fresh measurements of each, from 3 to 1,000. */
  readonly pairs?: number;
}

/** What a revision of the problem does, in computed sentences. */
export interface Revision {
  /** How the problem changes. */
  readonly changes: readonly string[];
  /** What becomes of the results so far. */
  readonly effects: readonly string[];
}

/** The main fields of what `paretoscope run --json` prints. */
export interface Result<P extends Problem = Problem> {
  readonly status: 'completed' | 'paused' | 'failed';
  readonly stopReason: string;
  readonly stopMessage: string;
  readonly seed: number;
  readonly evaluations: number;
  readonly cacheHits: number;
  readonly candidates: readonly Candidate<P>[];
  /** Ids. */
  readonly front: readonly number[];
  readonly best: number | null;
  readonly requirements: readonly Requirement[];
  /** If no candidate meets the requirements, the one that comes nearest. Otherwise null. */
  readonly nearest: number | null;
  readonly hypervolume: number;
  /** Null without a valid seed. In a noisy run, `beaten` is true only for a confirmed gain. */
  readonly seedComparison: {
    readonly valid: number;
    readonly dominated: number;
    readonly beaten: boolean;
  } | null;
  /** The standard deviation of one measurement in a noisy run. A relative one is a share of the value. */
  readonly noise: Readonly<Record<string, { readonly size: number; readonly relative: boolean }>> | null;
  /** The verdict on the gain over the seed in a noisy run. Otherwise null. */
  readonly confirmation: Confirmation | null;
  /** Every confirmation, oldest first, also those that were asked for. */
  readonly confirmations: readonly Confirmation[];
  /** Each time that the run went on with another `evaluate` or `evaluatorVersion`, oldest first. */
  readonly setupChanges: readonly {
    readonly parts: readonly { readonly name: string; readonly change: 'changed' | 'added' | 'removed' }[];
    /** Whether the results moved beyond the noise. It is null while that is not known. */
    readonly moved: boolean | null;
    readonly text: string;
  }[];
  /** Each time that the problem was revised, oldest first, with the evaluations that had been made by then. */
  readonly revisions: readonly (Revision & { readonly evaluations: number })[];
  /** The bounds that the front presses against, each with a wider one to try. */
  readonly pressedBounds: readonly {
    readonly parameter: string;
    readonly bound: 'low' | 'high';
    readonly value: number;
    readonly suggested: number;
    readonly text: string;
  }[];
  /** Your beliefs and the model's, with what the results say about each. */
  readonly beliefs: readonly {
    readonly belief: Belief;
    /** The claim in words. */
    readonly text: string;
    readonly by: 'user' | 'model';
    readonly status: 'held' | 'refuted' | 'untested';
    /** It is computed from the results. */
    readonly evidence: string;
    /** How much the search leans on it, from 0 to 1. */
    readonly weight: number;
  }[];
  readonly usage: {
    readonly calls: number;
    /** The replies from a chat, if there are any. They are not among the calls. */
    readonly pasted?: number;
    readonly inputTokens: number | null;
    readonly outputTokens: number | null;
    /** The parts of the output and of the input that the provider counted as such. */
    readonly thinkingTokens?: number;
    readonly cachedTokens?: number;
    /** The tokens that the provider did not report, as estimated from the texts. */
    readonly estimatedTokens?: number;
    readonly costUsd: number | null;
  };
}

export interface ApiModel {
  readonly provider: 'anthropic' | 'openai' | 'azure' | 'google' | 'openrouter' | 'ollama' | 'compatible';
  readonly model: string;
  readonly key?: string;
  readonly baseUrl?: string;
}

/** A model without an API, such as a chat to which a person carries each question. */
export interface Chat {
  readonly provider: 'chat';
  /**
   * Gives the chat's reply to the text, as it was copied, or null to skip the question. After a reply that can't be
   * used, it is called with a follow-up for the same chat, and `fault` says why.
   */
  readonly ask: (
    text: string,
    about: { readonly fault: string | null },
  ) => string | null | Promise<string | null>;
}

/** A file of past trials: a table, another tool's export, or Optuna's journal or database. */
export interface TrialsFile {
  readonly content: Uint8Array | string;
  /** The file's name, which each of its candidates gives as its origin. */
  readonly name?: string;
  /** Which of Optuna's studies, if the file has several. */
  readonly study?: string;
  /** From here to `summaryRows`, these are the command line's flags for a table that leaves doubt. */
  readonly separator?: string;
  readonly decimal?: '.' | ',';
  readonly headerLine?: number;
  readonly encoding?: string;
  readonly readAs?: Readonly<Record<string, string>>;
  readonly failedIf?: Readonly<Record<string, readonly string[]>>;
  readonly summaryRows?: 'skip' | 'keep';
  /** Is called with each sentence on what was recognised, left out or assumed. */
  readonly onNote?: (note: string) => unknown;
}

export interface SearchOptions<P extends Problem = Problem> extends SettingOptions {
  readonly model?: ApiModel | Chat;
  /** Pauses the run, which then resolves with what it has. */
  readonly signal?: AbortSignal;
  /** Stores a line of the run's log. The run waits for it, and pauses if it fails. */
  readonly save?: (line: string) => unknown;
  /** The saved lines of an earlier run of this problem, to go on from. An empty text begins a new run. */
  readonly resume?: string;
  /**
   * Lets `resume` be a run of an earlier version of the problem, whose results are carried over. A function is shown
   * the revision first. If it gives false, the call rejects and the run stays as it was.
   */
  readonly revise?: boolean | ((revision: Revision) => unknown);
  /** Past results for a new run to start from. They cost no budget, and those of one config are one candidate. */
  readonly trials?:
    | TrialsFile
    | readonly {
        readonly config: Readonly<Record<string, Value>>;
        readonly result: Measurement<P>;
      }[];
  /** Is called with each candidate once it is valid, failed or stopped. A listener's error does not disturb the run. */
  readonly onCandidate?: (candidate: Candidate<P>) => unknown;
  readonly onGeneration?: (soFar: Result<P>) => unknown;
  /** Is called with each event of the log. */
  readonly onEvent?: (event: {
    readonly seq: number;
    readonly time: number;
    readonly type: string;
  }) => unknown;
}

export interface Options<P extends Problem = Problem> extends SearchOptions<P> {
  /** Measures a config. An exception fails that candidate, and the run goes on. */
  readonly evaluate: (config: Config<P>, job: Job) => Measurement<P> | Promise<Measurement<P>>;
  /** Change it when something that `evaluate` uses has changed. A resumed run sees only the function's own text. */
  readonly evaluatorVersion?: string;
  /** With `resume`: compares two of the run's candidates on fresh measurements, and searches no further. */
  readonly confirm?: ConfirmationRequest;
  /** With `resume`: the ids of stopped candidates to measure in full first. The budget grows as far as that needs. */
  readonly measureInFull?: readonly number[];
}

export type Row = Readonly<Record<string, Value>>;
type Goal = 'min' | 'max';

/** A prompt problem file's content. With `steps` the library calls the task model, and without them it calls `evaluate`. */
export interface PromptProblem<Name extends string = string, R = Row> {
  readonly kind: 'prompt';
  readonly name?: string;
  /** What the prompt is for. The reflection model reads it. */
  readonly description?: string;
  /** The seed's texts, by name. */
  readonly components: Readonly<Record<Name, string>>;
  readonly steps?: readonly {
    readonly name?: string;
    readonly system?: string;
    readonly user: string;
    readonly maxTokens?: number;
  }[];
  readonly metric?: Row & {
    readonly type: 'exact' | 'contains' | 'regex' | 'number' | 'json' | 'judge' | 'code';
  };
  /** The rows themselves, a file of them, or a file for each part. */
  readonly dataset: {
    readonly rows?: readonly R[];
    readonly file?: string;
    readonly train?: string;
    readonly validation?: string;
    readonly test?: string;
    /** The column that names a row. */
    readonly id?: string;
    /** Shares of 1, or numbers of rows. */
    readonly split?: { readonly train?: number; readonly validation?: number; readonly test?: number };
    readonly limit?: number;
    readonly seed?: number;
    readonly separator?: string;
    readonly decimal?: '.' | ',';
    readonly headerLine?: number;
    readonly encoding?: string;
  };
  /** Has the search pick up to `max` training rows as few-shot examples. A number alone is `max`. */
  readonly examples?:
    number | { readonly max?: number; readonly template?: string; readonly heading?: string };
  readonly goal?: Goal;
  /** What your function gives for a row, if it is more than a score. The first takes the score's place. */
  readonly objectives?: readonly { readonly name: string; readonly goal: Goal; readonly unit?: string }[];
  readonly perfect?: number;
  readonly worst?: number;
  readonly maxLength?: number;
  readonly maxCostPerRow?: number;
}

/** One thing that your pipeline did, with any fields, such as `input` and `output`. */
export interface TraceStep {
  readonly name?: string;
  /** The component that it used. The reflections on other components do not read it. */
  readonly component?: string;
  readonly [field: string]: unknown;
}

/** A score, or an object with `score` or with each of the problem's objectives. The reflection model reads its texts. */
export type RowScore =
  | number
  | boolean
  | {
      readonly score?: number;
      readonly feedback?: string;
      readonly output?: Value;
      readonly trace?: string | readonly (TraceStep | string)[] | Readonly<Record<string, unknown>>;
      /** The row then counts as the worst score. */
      readonly error?: string;
      readonly [objective: string]: unknown;
    };

/** A candidate's texts. If the problem has `examples`, those are one more text. */
export type Components<Name extends string = string> = Record<Name, string> & { examples?: string };

export interface RowJob<R = Row> extends Omit<Job, 'report'> {
  /** The training rows that are written out in the text `examples`. The row to score is never among them. */
  readonly examples: readonly R[];
}

export interface PromptOptions<Name extends string = string, R = Row>
  extends SettingOptions, Pick<SearchOptions, 'signal' | 'save' | 'resume' | 'onEvent'> {
  /** Runs your pipeline with these texts on a row, and scores it. An exception is that row's error. */
  readonly evaluate?: (components: Components<Name>, row: R, job: RowJob<R>) => RowScore | Promise<RowScore>;
  /** For a problem with `steps`: scores the task model's output, in place of `metric`. */
  readonly score?: (output: string, row: R, job: RowJob<R>) => RowScore | Promise<RowScore>;
  /** Change it when something that your function uses has changed. A resumed run then pauses, and mixes no scores. */
  readonly evaluatorVersion?: string;
  /** Gives the content of a file that the problem names. By default it is read from the working directory. */
  readonly readFile?: (path: string) => Uint8Array | string;
  /** The model that reflects, and judges. */
  readonly model: ApiModel;
  /** The model that runs the steps, by default `model`. Without a provider and an address, it has those of `model`. */
  readonly taskModel?: Partial<ApiModel> & Pick<ApiModel, 'model'>;
  readonly taskEffort?: SettingOptions['effort'];
  readonly taskPrice?: SettingOptions['price'];
  /** The training rows in a reflection. */
  readonly minibatch?: number;
  readonly merges?: number;
  readonly selector?: 'pareto' | 'best' | 'epsilon-greedy';
  readonly frontier?: 'rows' | 'objectives' | 'both';
  readonly rewrite?: 'one' | 'all';
  readonly lookahead?: boolean;
  readonly keepPrompts?: boolean;
  /** Something for the next reflections to follow. An empty text takes it back. */
  readonly note?: string;
  /** With `resume`: your own version of a candidate, by default of the best, to validate as a new one. */
  readonly edit?: {
    readonly parent?: number;
    readonly components?: Readonly<Record<string, string>>;
    /** The ids of the training rows to be its examples. */
    readonly exampleRows?: readonly string[];
  };
  /** With `resume`: withdraws your earlier edits that still wait to be validated. */
  readonly withdrawEdits?: boolean;
  /** With `resume`: gives the verdict on the best so far, and searches no further. */
  readonly test?: boolean;
  /** Is called with each candidate whose validation has ended. */
  readonly onCandidate?: (candidate: PromptCandidate<Name>) => unknown;
  /** Is called at the end of each iteration. */
  readonly onGeneration?: (soFar: PromptResult<Name>) => unknown;
}

/** How the seed and the best compare on rows that the search never saw. */
export interface PromptTest {
  readonly candidate: number;
  /** Their mean scores. */
  readonly seed: number;
  readonly best: number;
  /** The paired 95% interval of the best's score less the seed's. */
  readonly interval: readonly [low: number, high: number];
  readonly verdict: Verdict;
  readonly rows: number;
  readonly errors: number;
  /** An earlier verdict rests on the same rows. */
  readonly reused: boolean;
}

export interface PromptCandidate<Name extends string = string> extends Pick<
  Candidate,
  'id' | 'generation' | 'author' | 'parents' | 'objectives' | 'metrics' | 'failure'
> {
  /** Its texts. */
  readonly config: Readonly<Components<Name>>;
  /** The ids of the training rows that are its examples, if the problem has any. */
  readonly exampleRows?: readonly string[];
  readonly standing:
    'trying' | 'refused' | 'rejected' | 'accepted' | 'passed' | 'validating' | 'behind' | 'validated';
  /** What became of it and why, in computed words. */
  readonly decision: string;
  /** The ids of the training rows whose text a model has copied into it. */
  readonly copiedRows: readonly string[];
  readonly test: PromptTest | null;
  /** The same in computed words. */
  readonly verdict: string | null;
}

export interface PromptResult<Name extends string = string> extends Pick<
  Result,
  'status' | 'stopReason' | 'stopMessage' | 'seed' | 'evaluations' | 'front' | 'best' | 'usage'
> {
  readonly candidates: readonly PromptCandidate<Name>[];
  /** Null until the best has been tested. */
  readonly test: PromptTest | null;
  readonly leaders: readonly number[];
  /** Doubts about the problem, such as too few test rows. */
  readonly warnings: readonly string[];
}

/** Improves a prompt, and ends with a verdict on test rows. It rejects only if the run can't begin. */
export function optimize<Name extends string, R extends object = Row>(
  problem: PromptProblem<Name, R>,
  options: PromptOptions<NoInfer<Name>, NoInfer<R>>,
): Promise<PromptResult<Name>>;
/** Runs the search to a stop. It rejects only if the run can't begin. Otherwise the result says why it stopped. */
export function optimize<const P extends Problem>(
  problem: P,
  options: Options<NoInfer<P>>,
): Promise<Result<P>>;

/** A run that the caller measures for. */
export interface Session<P extends Problem = Problem> {
  /** The candidates that wait for a result, or else the next batch. Empty at the run's end. Rejects if it can't go on. */
  ask(): Promise<Candidate<P>[]>;
  /** Rejects, and records nothing, if the candidate does not wait, or an objective or a required number is missing. */
  tell(id: number, measurement: Measurement<P>): Promise<void>;
  /** Reports a step of a candidate that waits, from 1. True means that it is stopped, and needs no `tell`. */
  report(id: number, step: number, values: StepValues): Promise<boolean>;
  /** Has `ask` hand out these stopped candidates again, never to be stopped. The budget grows as far as that needs. */
  measureInFull(ids: readonly number[]): Promise<void>;
  /** Withdraws a waiting candidate that you added, such as a new seed of a revised problem. It then costs nothing. */
  withdraw(id: number): Promise<void>;
  /** Plans fresh measurements of two candidates, which `ask` hands out. The `ask` after the last `tell` gives the verdict. */
  confirm(request?: ConfirmationRequest): Promise<void>;
  /** Replaces all of the run's requirements. They apply to the results so far too, and nothing is measured again. */
  setRequirements(requirements: readonly Requirement[]): Promise<void>;
  /** Replaces all of your beliefs. They are checked against the results so far too. */
  setBeliefs(beliefs: readonly Belief[]): Promise<void>;
  /** Goes on with a revised problem. Gives null if it is the same one, and rejects if it can't be carried over. */
  revise(problem: Problem): Promise<Revision | null>;
  result(): Result<P>;
}

export function createSession<const P extends Problem>(
  problem: P,
  options?: SearchOptions<NoInfer<P>>,
): Promise<Session<P>>;

export type ConfigFileKind =
  | 'yaml'
  | 'json'
  | 'toml'
  | 'python'
  | 'ini'
  | 'env'
  | 'shell'
  | 'properties'
  | 'postgresql'
  | 'mysql'
  | 'redis'
  | 'nginx'
  | 'flags';

export interface WriteConfigOptions {
  /** The file's name or path, which may tell its kind. */
  readonly name?: string;
  /** Without it, the kind is told by the name, or else by the text. */
  readonly kind?: ConfigFileKind;
  /** Gives the parameters' units. */
  readonly problem?: Pick<Problem, 'parameters'>;
}

/** A config file's text with a config's values in it, and notes on what to check. Rejects if none has a place. */
export function writeConfig(
  text: string,
  config: Readonly<Record<string, Value | undefined>>,
  options?: WriteConfigOptions,
): Promise<{ readonly text: string; readonly kind: ConfigFileKind; readonly notes: readonly string[] }>;
