import { hasNumbers, type Measurement } from '../candidate';
import { candidateById } from '../state/candidates';
import type { Draft } from '../state/draft';
import { settleAgain, updateCandidate } from '../state/fold-candidates';
import { changedParts, type Fingerprint } from './fingerprint';
import { uncomparedChange, type Conversion, type SetupChange, type SetupVerdict } from './state';

/** A fingerprint that differs begins a new set-up, unless the run has no results yet. */
export function recordFingerprint(draft: Draft, fingerprint: Fingerprint, seq: number): void {
  // A set-up that measured nothing leaves no trace, so an edit that is taken back costs nothing.
  const unused = uncomparedChange(draft)?.evaluations === draft.evaluations ? draft.setupChanges.pop() : null;
  if (unused) draft.setup = uncomparedChange(draft)?.to ?? unused.from;
  const before = unused?.before ?? draft.fingerprint;
  draft.fingerprint = fingerprint;
  const parts = before ? changedParts(before, fingerprint) : [];
  if (!before || parts.length === 0 || draft.evaluations === 0) return;

  draft.setup = seq;
  draft.setupChanges.push({
    parts,
    before,
    from: draft.frontSetup,
    to: seq,
    evaluations: draft.evaluations,
    front: draft.front.map(({ id }) => id),
    corrections: new Map(),
    confirmations: [],
    verdict: null,
  });
  dropEarlierPairs(draft);
}

/** A verdict never compares two set-ups, so a confirmation keeps only the pairs that have not been begun. */
function dropEarlierPairs(draft: Draft): void {
  const { confirming } = draft;
  draft.lastPairs = null;
  if (!confirming) return;
  const isOpen = (id: number, index: number): boolean =>
    candidateById(draft, id)?.measurements[index] === null;
  const pairs = confirming.pairs.filter(
    ([one, other]) => isOpen(confirming.candidate, one) && isOpen(confirming.comparedWith, other),
  );
  draft.confirming = { ...confirming, pairs };
}

/** Marks an outcome with the set-up that measured it. The first valid one of a set-up outdates all earlier results. */
export function underCurrentSetup(draft: Draft, outcome: Measurement): Measurement {
  if (outcome.status === 'valid') outdateEarlierResults(draft);
  return draft.setup === 0 ? outcome : { ...outcome, setup: draft.setup };
}

function outdateEarlierResults(draft: Draft): void {
  if (draft.frontSetup === draft.setup) return;
  updateLastChange(draft, { corrections: draft.corrections, confirmations: draft.confirmations });
  draft.corrections = new Map();
  draft.confirmations = [];
  draft.frontSetup = draft.setup;
  settleAll(draft);
}

export function applySetupVerdict(draft: Draft, verdict: SetupVerdict): void {
  const change = uncomparedChange(draft);
  if (!change) throw new Error('No change of set-up waits to be compared.');
  if (verdict.moved) outdateEarlierResults(draft);
  else mergeSetups(draft, change);
  updateLastChange(draft, { verdict });
}

/** The new set-up gives the results of the old one, so the measurements of both count together. */
function mergeSetups(draft: Draft, { from, to, corrections, confirmations }: SetupChange): void {
  for (const { id, measurements } of draft.candidates) {
    if (!measurements.some((one) => one?.setup === to)) continue;
    const merged = measurements.map((one) => (one?.setup === to ? { ...one, setup: from } : one));
    updateCandidate(draft, id, (old) => ({ ...old, measurements: merged }));
  }
  draft.corrections = new Map([...draft.corrections, ...corrections]);
  draft.confirmations = [...confirmations, ...draft.confirmations];
  draft.setup = draft.frontSetup = from;
  settleAll(draft);
}

export function applyConversions(draft: Draft, conversions: readonly Conversion[]): void {
  draft.conversions = [...conversions];
  settleAll(draft);
}

export function settleAll(draft: Draft): void {
  settleAgain(
    draft,
    draft.candidates.filter(hasNumbers).map(({ id, sameAs }) => sameAs ?? id),
  );
}

function updateLastChange(draft: Draft, fields: Partial<SetupChange>): void {
  const last = draft.setupChanges.pop();
  if (last) draft.setupChanges.push({ ...last, ...fields });
}
