import { messageOf } from '../base/wording';
import { Engine, type EngineOptions } from '../engine/engine';
import type { Estimate } from '../engine/estimate';
import { refuseIf } from '../engine/refusal';
import { objectionWith, settingsSchemaFor } from '../engine/settings';
import type { Problem } from '../problem/schema';
import { creationOf } from '../run/log/events';
import { asStored } from '../run/log/journal';
import { settingsWith, type Settings } from '../run/settings/settings';
import { creationIn } from '../run/state/fold';
import type { RunState } from '../run/state/state';
import type { RunEvent } from './events';
import { searchFor, searchForStored, type SearchEvent, type Steering } from './table';

/** A run: the engine, with the search that the problem asks for. */
export class Run extends Engine<SearchEvent, Steering> {
  /** Opens a run from its events so far. */
  constructor(events: readonly RunEvent[], options: EngineOptions<SearchEvent>) {
    super(searchForStored(creationIn(events).problem), events, options);
  }

  /** Makes a new run, and stores its first event. */
  static async create(
    problem: Problem,
    settings: Settings,
    options: EngineOptions<SearchEvent>,
    id?: string,
  ): Promise<Run> {
    const { log, now = Date.now } = options;
    refuseIf(objectionTo(settings, problem));
    // The schema drops whatever is no setting of this search, so that a stray API key never reaches the log.
    const known = settingsSchemaFor(searchFor(problem)).parse(settings);
    const created = asStored(creationOf(problem, known, now(), id));
    await log.append([created]);
    return new Run([created], options);
  }
}

/** The settings of a new run: the given ones, and the defaults of the problem's search for the others. */
export function newSettings(problem: Problem, given: Partial<Settings>, hasModel: boolean): Settings {
  const search = searchFor(problem);
  return settingsSchemaFor(search).parse(
    settingsWith({ ...search.defaultSettings(problem, given, hasModel), ...given }),
  );
}

/** Why the problem can't be run with these settings, or null if it can. */
export function objectionTo(settings: Omit<Settings, 'seed'>, problem: Problem): string | null {
  return objectionWith(searchFor(problem), settings, problem);
}

/** Why the run would refuse a steering, or null if it would take it. */
export function objectionToSteering(state: RunState, steering: Steering): string | null {
  try {
    refuseIf(state.problem.sealed);
    searchFor(state.problem).steer(state, steering);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

/** What a run will take, before it is started. */
export function estimateRun(problem: Problem, settings: Omit<Settings, 'seed'>): Estimate {
  return searchFor(problem).estimate(problem, settings);
}
