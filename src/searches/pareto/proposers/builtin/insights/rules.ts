import { log } from '../../../../../numeric/elementary';
import type { Config, Parameters } from '../../../../../problem/schema';
import { bestCut, describeBound, holds, type Bound, type Contrast, type Cut } from './bounds';
import { COMBINATIONS, combinations, featuresOf, evenSample, subjectOf, type Feature } from './features';

/** Bounds that hold together for most marked configs, and for too few others to be chance. */
export interface Rule {
  readonly bounds: readonly Bound[];
  /** How many marked configs the rule holds for (`hits`), and how many unmarked ones (`falseHits`). */
  readonly hits: number;
  readonly falseHits: number;
}

/** The chance, for each kind of rule, that one is found in pure noise. */
const FALSE_POSITIVE_RATE = 0.015;
const LARGEST_SAMPLE = 200;
const MOST_PAIRED = 10;
const MOST_CONDITIONS = 3;

interface TestedRule {
  readonly bounds: readonly Bound[];
  /** The log of the chance that any rule of its kind would fit noise so well. */
  readonly logPValue: number;
}

export function applies(rule: Pick<Rule, 'bounds'>, config: Config): boolean {
  return rule.bounds.every((bound) => holds(bound, config));
}

export function describeRule(rule: Rule): string {
  return rule.bounds.map(describeBound).join(' and ');
}

/** The rules of one bound on one parameter, the most significant first, and at most one for each parameter. */
export function simpleRules(parameters: Parameters, contrast: Contrast): Rule[] {
  const { sample, features } = prepared(parameters, contrast);
  const named = new Set<string>();
  return significant(cutsOf(features, sample).map((cut) => tested(cut, features.length)))
    .filter(({ bounds }) => {
      const name = subjectOf(bounds[0]!.feature);
      return !named.has(name) && named.add(name);
    })
    .map(({ bounds }) => withCounts(bounds, contrast));
}

/**
 * The most significant rule: one bound, a bound on a combination of two parameters, or two bounds. There are far
 * more rules of the later kinds to choose from, so those need more evidence.
 */
export function bestRule(parameters: Parameters, contrast: Contrast): Rule | null {
  const { sample, features, configs } = prepared(parameters, contrast);
  const cuts = cutsOf(features, sample);
  const ranked = new Set([...cuts.map((cut) => cut.bound.feature), ...features]);
  const promising = [...ranked].slice(0, MOST_PAIRED);
  const numeric = features.filter((feature) => !feature.opposite);
  const paired = numeric.filter((feature) => promising.includes(feature));
  const pairs = paired.flatMap((a, index) =>
    paired.slice(index + 1).flatMap((b) => combinations(a, b, configs)),
  );
  const pairCount = (COMBINATIONS * numeric.length * (numeric.length - 1)) / 2;

  const [best] = significant([
    ...cuts.map((cut) => tested(cut, features.length)),
    ...cutsOf(pairs, sample).map((cut) => tested(cut, 2 * pairCount)),
    ...cuts.slice(0, MOST_CONDITIONS).flatMap((first) =>
      cutsOf(promising, sample, first.bound).map((second) => ({
        bounds: [first.bound, second.bound],
        logPValue: tested(second, features.length * features.length * first.tries).logPValue,
      })),
    ),
  ]);
  return best ? withCounts(best.bounds, contrast) : null;
}

function prepared(
  parameters: Parameters,
  { marked, unmarked }: Contrast,
): { sample: Contrast; configs: Config[]; features: Feature[] } {
  const sample = {
    marked: evenSample(marked, LARGEST_SAMPLE),
    unmarked: evenSample(unmarked, LARGEST_SAMPLE),
  };
  const configs = [...sample.marked, ...sample.unmarked];
  return { sample, configs, features: featuresOf(parameters, configs) };
}

function cutsOf(features: readonly Feature[], sample: Contrast, within?: Bound): Cut[] {
  return features
    .flatMap((feature) => bestCut(feature, sample, within) ?? [])
    .sort((a, b) => a.logChance - b.logChance);
}

function tested({ bound, logChance, tries }: Cut, comparisons: number): TestedRule {
  return { bounds: [bound], logPValue: logChance + log(tries * comparisons) };
}

function significant(findings: readonly TestedRule[]): TestedRule[] {
  return findings
    .filter(({ logPValue }) => logPValue < log(FALSE_POSITIVE_RATE))
    .sort((a, b) => a.logPValue - b.logPValue);
}

function withCounts(bounds: readonly Bound[], { marked, unmarked }: Contrast): Rule {
  const among = (configs: readonly Config[]): number =>
    configs.filter((config) => applies({ bounds }, config)).length;
  return { bounds, hits: among(marked), falseHits: among(unmarked) };
}
