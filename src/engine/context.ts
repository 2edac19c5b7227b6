import type { ConstraintCheck, Evaluator } from '../evaluators/evaluator';
import type { Model } from '../models/model';
import type { Stop } from '../run/limits/stop';
import type { Recordable } from '../run/log/events';
import type { RunState } from '../run/state/state';

/** Receives a reply as it streams in. The log gets the reply only when it is whole. */
export type TextListener = (call: number, text: string, thinking?: boolean) => void;

/** The models of a run. A run may go on with other models than it began with. */
export interface Models {
  readonly model?: Model;
  /** The model that evaluations call, if that is not the model that proposes. */
  readonly taskModel?: Model;
  readonly onText?: TextListener;
}

/** What a host hands to the engine each time that it sets a run going. */
export interface Parts extends Models {
  readonly evaluator: Evaluator;
  readonly checkConstraints: ConstraintCheck;
}

/** What a try outside any run is handed. */
export interface TryContext extends Parts {
  /** Milliseconds since 1970. */
  readonly now: () => number;
  /** Aborts when the work is to end at once. */
  readonly signal: AbortSignal;
}

/** All that the engine hands to a search whose own events are `Own`. A search remembers nothing outside the state. */
export interface Context<Own = never> extends TryContext {
  /** The live state, which has each event as soon as `record` has resolved. */
  readonly state: RunState;
  readonly record: (event: Recordable<Own>) => Promise<void>;
  /** Records an event that steering could make wrong. `decide` sees the very state that its event will change. */
  readonly recordDecision: (decide: () => Recordable<Own> | null) => Promise<void>;
  /** Tells of each evaluation that a person asks to stop, and gives the function that ends the listening. */
  readonly onStopRequest?: (listener: (request: { readonly candidate: number }) => unknown) => () => void;
  /** Throws a stop if the run is pausing, and is to take on no more paid work. */
  readonly beforeWork: () => void;
}

/** Something that a run does between a start and a stop. It gives its stop, or throws it as a `RunStop`. */
export type Work<Own = never> = (context: Context<Own>) => Promise<Stop>;
