import { log } from '../../../../../numeric/elementary';
import type { Config, Parameters } from '../../../../../problem/schema';
import { bestCut, describeBound, holds, type Bound, type Contrast, type Cut } from './bounds';
import { COMBINATIONS, combinations, featuresOf, thinnedTo, type Feature } from './features';

/** Bounds that hold together for most marked configs, and for too few others to be chance. */
export interface Rule {
  readonly bounds: readonly Bound[];
  /** How many of all the marked configs it holds for, and of all the unmarked ones. */
  readonly hits: number;
  readonly strays: number;
}

/** The share of searches through pure noise that may find a rule, for each kind of rule. */
const FALSE_ALARMS = 0.015;
const LARGEST_SAMPLE = 200;
const MOST_PAIRED = 10;
const MOST_CONDITIONS = 3;

interface Finding {
  readonly bounds: readonly Bound[];
  /** The log of the chance that any rule of its kind would fit noise so well. */
  readonly doubt: number;
}

export function applies(rule: Pick<Rule, 'bounds'>, config: Config): boolean {
  return rule.bounds.every((bound) => holds(bound, config));
}

export function describeRule(rule: Rule): string {
  return rule.bounds.map(describeBound).join(' and ');
}

/** The rules of one bound on one parameter, the surest first, and at most one for each parameter. */
export function simpleRules(parameters: Parameters, contrast: Contrast): Rule[] {
  const { sample, features } = prepared(parameters, contrast);
  const named = new Set<string>();
  return convincing(cutsOf(features, sample).map((cut) => finding(cut, features.length)))
    .filter(({ bounds }) => {
      const name = bounds[0]!.feature.parameters[0]!;
      return !named.has(name) && named.add(name);
    })
    .map(({ bounds }) => counted(bounds, contrast));
}

/**
 * The surest rule: one bound, a bound on a combination of two parameters, or two bounds. There are far more
 * rules of the later kinds to choose from, so those need more evidence.
 */
export function bestRule(parameters: Parameters, contrast: Contrast): Rule | null {
  const { sample, features, configs } = prepared(parameters, contrast);
  const cuts = cutsOf(features, sample);
  const promising = [...new Set([...cuts.map((cut) => cut.bound.feature), ...features])].slice(
    0,
    MOST_PAIRED,
  );
  const amounts = features.filter((feature) => !feature.opposite);
  const paired = amounts.filter((feature) => promising.includes(feature));
  const pairs = paired.flatMap((a, index) =>
    paired.slice(index + 1).flatMap((b) => combinations(a, b, configs)),
  );
  const pairCount = (COMBINATIONS * amounts.length * (amounts.length - 1)) / 2;

  const [best] = convincing([
    ...cuts.map((cut) => finding(cut, features.length)),
    ...cutsOf(pairs, sample).map((cut) => finding(cut, 2 * pairCount)),
    ...cuts.slice(0, MOST_CONDITIONS).flatMap((first) =>
      cutsOf(promising, sample, first.bound).map((second) => ({
        bounds: [first.bound, second.bound],
        doubt: finding(second, features.length * features.length * first.tries).doubt,
      })),
    ),
  ]);
  return best ? counted(best.bounds, contrast) : null;
}

function prepared(
  parameters: Parameters,
  { marked, unmarked }: Contrast,
): { sample: Contrast; configs: Config[]; features: Feature[] } {
  const sample = { marked: thinnedTo(marked, LARGEST_SAMPLE), unmarked: thinnedTo(unmarked, LARGEST_SAMPLE) };
  const configs = [...sample.marked, ...sample.unmarked];
  return { sample, configs, features: featuresOf(parameters, configs) };
}

function cutsOf(features: readonly Feature[], sample: Contrast, within?: Bound): Cut[] {
  return features
    .flatMap((feature) => bestCut(feature, sample, within) ?? [])
    .sort((a, b) => a.logChance - b.logChance);
}

function finding({ bound, logChance, tries }: Cut, rivals: number): Finding {
  return { bounds: [bound], doubt: logChance + log(tries * rivals) };
}

function convincing(findings: readonly Finding[]): Finding[] {
  return findings.filter(({ doubt }) => doubt < log(FALSE_ALARMS)).sort((a, b) => a.doubt - b.doubt);
}

function counted(bounds: readonly Bound[], { marked, unmarked }: Contrast): Rule {
  const among = (configs: readonly Config[]): number =>
    configs.filter((config) => applies({ bounds }, config)).length;
  return { bounds, hits: among(marked), strays: among(unmarked) };
}
