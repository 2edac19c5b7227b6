import { hasValue, own } from '../../../base/json';
import { counted, namedCandidates, quote, shorten } from '../../../base/wording';
import { partsOf } from '../../../problem/linear/recognition';
import { domainOf } from '../../../problem/parameters/table';
import type { Problem } from '../../../problem/schema';
import {
  hasNumbers,
  isExcluded,
  isValid,
  lacksObjective,
  whyExcluded,
  type Candidate,
} from '../../../run/candidate';
import { validSeeds } from '../../../run/noise/claim';
import type { RunState } from '../../../run/state/state';
import { openCall } from '../proposers/chat/question';
import { guidanceOf, paretoStateOf } from '../state/state';
import { isSame } from './changes';
import { WITHDRAWN } from './fold-candidates';
import { frontLackingObjective } from './former-front';

const IDS_NAMED = 10;
const LONGEST_EXAMPLE = 160;

type Sentence = string | false | undefined;

/** What a revision does to a run, in sentences, given the run before and after it. */
export function describeEffects(before: RunState, after: RunState): string[] {
  return [
    ...resultEffects(before, after),
    ...valueEffects(before, after),
    ...mixtureEffects(before.problem, after.problem),
    ...otherEffects(before, after),
  ].filter((sentence) => typeof sentence === 'string');
}

/** A count of results with its verb, such as "1 result applies" or "2 results apply". */
function results({ length }: readonly Candidate[], ofOne: string, ofMany: string): string {
  return `${counted(length, 'result')} ${length === 1 ? ofOne : ofMany}`;
}

function named(ids: readonly number[]): string {
  return namedCandidates(ids, IDS_NAMED);
}

function resultEffects(before: RunState, after: RunState): Sentence[] {
  const measured = after.candidates.filter(hasNumbers);
  if (measured.length === 0) return ['There are no results to carry over.'];
  const wasValid = ({ id }: Candidate): boolean => before.candidates[id - 1]?.status !== 'excluded';
  const valid = measured.filter(isValid);
  const back = valid.filter((one) => !wasValid(one));
  const outside = measured.filter(isExcluded).filter((one) => one.outside !== undefined);
  const lacking = measured.filter(lacksObjective);
  const example = outside.find(wasValid) ?? outside[0];
  const formerFront = frontLackingObjective(after);
  const stayed = before.front.filter(({ id }) => after.front.some((member) => member.id === id)).length;
  const joined = after.front.length - stayed;
  return [
    valid.length === measured.length
      ? `${valid.length === 1 ? 'The one result applies' : `All ${results(valid, '', 'apply')}`} to the revised problem.`
      : valid.length === 0
        ? 'No result applies to the revised problem.'
        : `${valid.length} of ${counted(measured.length, 'result')} still ${valid.length > 1 ? 'apply' : 'applies'}.`,
    back.length > 0 && `${results(back, 'that was excluded applies', 'that were excluded apply')} again.`,
    example &&
      `${results(outside, 'lies', 'lie')} outside the problem, and will teach the search but stay off the front. In candidate ${example.id}, ${shorten(whyExcluded(after.problem, example), LONGEST_EXAMPLE)}.`,
    lacking[0] &&
      `${results(lacking, 'lacks', 'lack')} an objective, and will teach the search about the others but stay off the front until measured again.${formerFront.length > 0 ? ` Begin with the old front: ${named(formerFront)}.` : ''}`,
    stayed === before.front.length && stayed === after.front.length
      ? stayed > 0 && 'The front stays as it is.'
      : after.front.length === 0
        ? 'The front is empty until the run goes on.'
        : before.front.length === 0
          ? `The front gains ${counted(joined, 'member')}.`
          : `The front keeps ${stayed || 'none'} of its ${counted(before.front.length, 'member')}${joined > 0 ? `, and gains ${joined}` : ''}.`,
    validSeeds(before).length > 0 &&
      validSeeds(after).length === 0 &&
      'No seed applies any more, so nothing is compared with one.',
  ];
}

/** The values that old results are taken to have had, for parameters that come or go. */
function valueEffects(before: RunState, after: RunState): Sentence[] {
  const [old, now] = [before.problem.parameters, after.problem.parameters];
  const measured = after.candidates.filter(hasNumbers);
  const filled = Object.keys(now).map((name): Sentence => {
    const given = measured.filter(
      ({ id, config }) =>
        Object.hasOwn(config, name) &&
        !hasValue([config[name] ?? null], own(before.candidates[id - 1]?.config ?? {}, name)),
    );
    const taking = given.filter(({ measuredConfig = {} }) => !Object.hasOwn(measuredConfig, name));
    return (
      taking[0] &&
      `${results(taking, 'counts', 'count')} as measured with ${name} = ${quote(taking[0].config[name])}.`
    );
  });
  const held = Object.keys(old)
    .filter((name) => !Object.hasOwn(now, name) && measured.length > 0)
    .map((name) => {
      const value = own(paretoStateOf(after).heldValues, name);
      return value === undefined
        ? `${name} varied and had no default, so no result that has it applies. To keep those with one value, fix ${name} at that value in place of removing it.`
        : `${name} is taken to stay at ${quote(value)}, so the results with that value apply.`;
    });
  return [...filled, ...held];
}

/** A new ingredient is easily left out of its mixture, and every config with it would then exceed the total. */
function mixtureEffects(old: Problem, { parameters, constraints }: Problem): Sentence[] {
  const sums = constraints.flatMap((text) => partsOf(text, parameters).linear);
  const equalities = sums.filter(({ low, high }) => low === high);
  return Object.entries(parameters).map(([name, parameter]) => {
    const isPart = equalities.some(({ terms }) => terms.some((term) => term.name === name));
    if (Object.hasOwn(old.parameters, name) || !domainOf(parameter).range || isPart) return false;
    const alike = equalities.find(({ terms }) =>
      terms.every((term) => own(parameters, term.name)?.unit === parameter.unit),
    );
    return (
      alike &&
      `${name} is not in the sum of ${shorten(alike.terms.map((term) => term.name).join(', '), LONGEST_EXAMPLE)}. If it is a part of that mixture, add it to the constraint.`
    );
  });
}

function otherEffects(before: RunState, after: RunState): Sentence[] {
  const [old, now] = [guidanceOf(before), guidanceOf(after)];
  const withdrawn = after.candidates
    .filter(({ id, screened }) => screened === WITHDRAWN && before.candidates[id - 1]?.status !== 'dropped')
    .map(({ id }) => id);
  const freed = before.reservedEvaluations - after.reservedEvaluations;
  const lifted = Object.keys(old.narrowings).filter((name) => !Object.hasOwn(now.narrowings, name));
  const added = now.added.length - old.added.length;
  return [
    freed > 0 &&
      `${counted(freed, 'waiting evaluation')} ${freed === 1 ? 'is' : 'are'} withdrawn, at no cost${withdrawn.length > 0 ? ` (${named(withdrawn)})` : ''}.`,
    after.confirmations.length < before.confirmations.length &&
      'A confirmation no longer holds, since its objectives or its candidates have changed.',
    lifted.length > 0 && `The narrowing of ${lifted.join(', ')} is lifted.`,
    !isSame(old.aim, now.aim) && 'The aim loses the objectives that have changed.',
    !isSame(before.settings.targets, after.settings.targets) &&
      'The target loses the objectives that have changed.',
    added > 0 && `${counted(added, 'config')} of yours will be measured first.`,
    added < 0 &&
      `${counted(-added, 'config')} that you added will not be measured, for not fitting the problem.`,
    openCall(before) &&
      !openCall(after) &&
      'The question that waits for your chat is dropped, since it describes the old problem.',
    before.fingerprint !== null &&
      after.candidates.some(isValid) &&
      !isSame(before.problem.evaluator, after.problem.evaluator) &&
      'If the evaluator now measures in another way, a few candidates are measured again to see whether the results have moved.',
  ];
}
