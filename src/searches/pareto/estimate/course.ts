import type { ProposerName } from '../../../run/settings/proposers';
import type { Settings } from '../../../run/settings/settings';
import { USUAL_BATCH } from '../../../run/settings/table';
import { CHAT_SCHEDULE, waitForQuestion } from '../proposers/chat/schedule';
import { hybridBatch, waitForCall } from '../proposers/hybrid/schedule';
import { asksInFull, fullBatch } from '../proposers/model/batch';

/** The shares of a run's proposals that turn out valid, and that are measured. */
export interface Scenario {
  readonly valid: number;
  readonly measured: number;
}

/** How a run goes after its seeds, if no ceiling on tokens or cost stops it. */
export interface Course {
  /** The candidates that are measured. */
  readonly measured: number;
  /** For each call, how many candidates have been measured before it, and how many it asks for. */
  readonly calls: readonly { readonly after: number; readonly count: number }[];
}

/** `room` is the number of candidates that the budget and the space allow. */
type Plan = (room: number, scenario: Scenario, settings: Settings) => Course;

const withoutCalls: Plan = (
  room,
  { valid, measured },
  { repairRounds, batchSize, population, generations },
) => {
  const tries = (repairRounds + 1) * Math.max(batchSize ?? USUAL_BATCH, population);
  const eachGeneration = Math.min(population / valid, tries) * measured;
  return { measured: Math.min(room, (generations ?? Infinity) * eachGeneration), calls: [] };
};

/** The course of a run for each proposer. Those with a model follow the proposer's own rules for its calls. */
export const COURSES: Readonly<Record<ProposerName, Plan>> = {
  random: withoutCalls,
  builtin: withoutCalls,
  model(room, scenario, settings) {
    const { population, generations, repairRounds } = settings;
    const full = fullBatch(settings);
    const calls: Course['calls'][number][] = [];
    let measured = 0;
    for (let generation = 0; generation < (generations ?? Infinity) && measured < room; generation++) {
      for (
        let round = 0, lacking = population;
        round <= repairRounds && lacking > 0 && measured < room;
        round++
      ) {
        // Later calls ask for more to make up for waste. They go by past luck, so they may make up for only part of it.
        const inFull = calls.length > 0 ? full / Math.sqrt(scenario.measured) : full;
        const count = asksInFull(settings) ? inFull : Math.min(full, Math.ceil(lacking));
        calls.push({ after: measured, count });
        measured += count * scenario.measured;
        lacking -= count * scenario.valid;
      }
    }
    return { measured: Math.min(room, measured), calls };
  },
  hybrid(room, scenario, settings) {
    const { population, chat } = settings;
    const batch = chat ? CHAT_SCHEDULE.batch : hybridBatch;
    const { measured } = withoutCalls(room, scenario, settings);
    const calls: Course['calls'][number][] = [];
    for (let after = 0; after < measured; after++) {
      const wanted = population - (Math.floor((after * scenario.valid) / scenario.measured) % population);
      const sinceLast = after - (calls.at(-1)?.after ?? 0);
      const wait = chat
        ? waitForQuestion({ asked: calls.length, sinceLast, wanted }, population)
        : waitForCall({ calls: calls.length, sinceFirst: after, sinceLast, wanted }, population);
      if (wait === 0) calls.push({ after, count: batch(settings, wanted, after > 0) });
    }
    return { measured, calls };
  },
};
