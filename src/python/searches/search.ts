import type { Models, Parts } from '../../engine/context';
import type * as Api from '../../library/api';
import type { Stop } from '../../run/limits/stop';
import type { Run } from '../../searches/run';
import type { Channel } from '../channel';
import type { PythonFunction } from '../function';
import type { Opening } from '../opening';

/** What it takes to open a run of any search. */
export interface Wiring {
  readonly opening: Opening;
  readonly problem: Api.Problem;
  readonly channel: Channel;
  readonly measure: PythonFunction | null;
  /** The library's options that every search has. */
  readonly common: Pick<Api.SearchOptions, 'signal' | 'save' | 'resume'> & {
    readonly onCandidate?: (candidate: unknown) => void;
  };
}

export type OpenSearch =
  | { readonly run: Run; readonly session: Api.Session }
  | {
      readonly run: Run;
      readonly models: () => Models;
      /** Does what `optimize` was called for, which is to search unless an argument says otherwise. */
      readonly begin: () => Promise<Stop>;
      readonly search: () => Promise<Stop>;
      readonly withParts: (work: (parts: Parts) => Promise<Stop>) => Promise<Stop>;
    };
