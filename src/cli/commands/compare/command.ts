import { mkdirSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { FEWEST_SEEDS } from '../../../analysis/comparison/curves';
import { ComparisonRuns, estimateRuns, objectionToComparing } from '../../../analysis/comparison/runs';
import { counted } from '../../../base/wording';
import { describeEstimate } from '../../../engine/estimate';
import { refuseIf } from '../../../engine/refusal';
import { CHAT } from '../../../models/connection';
import { factsOf } from '../../../problem/evaluators/kinds';
import { NOT_BY_CHAT } from '../../../run/settings/chat';
import { PROPOSER_NAMES, usesModel, type ProposerName } from '../../../run/settings/proposers';
import { DEFAULT_SETTINGS, settingsWith, type Settings } from '../../../run/settings/settings';
import { objectionTo } from '../../../searches/run';
import { searchFor } from '../../../searches/table';
import { BadInput } from '../../exit';
import { loadProblem } from '../../files';
import { addCommandFlags, type CommandFlags } from '../../flags/command';
import { addModelFlags, connectionFrom, modelAt, namesModel, type ModelFlags } from '../../flags/model';
import { wholeFrom } from '../../flags/numbers';
import { addSettingFlags, COMPARE_GROUPS, settingsFrom, type SettingFlags } from '../../flags/settings';
import { causeOf } from '../../../base/errors';
import { print } from '../../output/standard-output';
import { say } from '../../output/terminal';
import { confirmed, trust } from '../../trust';
import { writeWholeFile } from '../../write-file';
import { driveRun, storedRun } from './file-runs';
import { describeComparison } from './summary';

interface CompareFlags extends SettingFlags, ModelFlags, CommandFlags {
  readonly budget: number;
  readonly against: ProposerName;
  readonly seeds: number;
  readonly logs?: string;
  readonly plot?: string;
  readonly estimate?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
}

export function addCompareCommand(program: Command): void {
  const command = program
    .command('compare')
    .description('is it helping? Run two proposers on one problem and budget, over several seeds')
    .argument('<problem>', 'a problem file, in JSON or YAML')
    .addOption(new Option('--against <name>', 'the other proposer').choices(PROPOSER_NAMES).default('random'))
    .option('--seeds <n>', `runs of each; a verdict needs ${FEWEST_SEEDS}`, wholeFrom(1), 5)
    .option('--budget <n>', 'evaluations in each run', wholeFrom(1), 60)
    .option('--logs <folder>', 'keep each run there, and go on from those that it has')
    .option('--plot <file>', 'write the curves as SVG')
    .option('--estimate', 'print what it would take, and do not start')
    .option('--yes', 'start without asking, though it calls a model, a command or a service')
    .option('--json', 'print the result as JSON, and nothing else, on standard output')
    .action(compare);
  addSettingFlags(command, COMPARE_GROUPS);
  for (const addFlags of [addModelFlags, addCommandFlags]) addFlags(command);
}

async function compare(path: string, flags: CompareFlags): Promise<void> {
  const problem = loadProblem(path);
  const { budget, against, seeds, logs, plot, json } = flags;
  const base = settingsWith({
    proposer: namesModel(flags) && against !== 'hybrid' ? 'hybrid' : 'builtin',
    seed: 0,
    ...settingsFrom(flags, searchFor(problem), DEFAULT_SETTINGS),
  });
  const objection =
    objectionToComparing(problem) ??
    (base.proposer === against && `Both sides are ${against}. Change --proposer or --against.`);
  if (objection) throw new BadInput(objection);
  if (flags.provider === CHAT) throw new BadInput(NOT_BY_CHAT.comparison);
  const plan = { problem, base: { ...base, budget }, against, seeds };
  const runs = await ComparisonRuns.open(plan, (settings) => storedRun(problem, settings, flags));
  for (const { settings } of runs.planned.slice(0, 2)) refuseIf(objectionTo(settings, problem));

  const due = runs.remaining();
  const estimate = estimateRuns(problem, due);
  const cost = `${counted(due.length, 'run')} to make. ${describeEstimate(estimate)}`;
  if (flags.estimate) {
    print(`${json ? JSON.stringify(estimate) : cost}\n`);
    return;
  }
  const connection = due.some(({ proposer }) => usesModel(proposer))
    ? connectionFrom(flags, process.env)
    : null;
  say(cost);
  if (due.length > 0 && (connection || factsOf(problem.evaluator).costly)) {
    if (logs === undefined)
      say('hint: with --logs FOLDER, an interrupted comparison goes on without paying twice.');
    if (!flags.yes && !(await confirmed())) throw new BadInput('Nothing was run. To spend that, add --yes.');
  }
  if (logs !== undefined) mkdirSync(logs, { recursive: true });
  trust(problem);

  const model = modelAt(connection);
  const nameOf = ({ proposer, seed }: Settings): string => `${proposer}, random seed ${seed}`;
  const short = await runs.finish(
    (run) => driveRun(problem, run, flags, model),
    ({ settings, front, evaluations }) =>
      say(`${nameOf(settings)}: front of ${front.length} after ${counted(evaluations, 'evaluation')}`),
  );
  const comparison = runs.compare();
  if (short || !comparison) {
    const raise = { cost: '--max-cost', tokens: '--max-tokens' }[String(short?.state?.stop?.reason)];
    const wayOut =
      logs === undefined
        ? ''
        : ` The same command goes on from here${raise ? `, with a higher ${raise}` : ''}.`;
    throw new Error(`${nameOf(short?.settings ?? base)}: ${short?.state?.stop?.message}${wayOut}`);
  }
  print(`${json ? JSON.stringify(comparison) : describeComparison(comparison)}\n`);
  if (plot === undefined) return;
  const { bandsAsSvg } = await import('../../../formats/chart/bands');
  const panel = { title: comparison.headline, bands: [comparison.ours, comparison.theirs] };
  const chart = bandsAsSvg([panel], `${problem.name}: share of the best run's hypervolume, by evaluations`);
  try {
    writeWholeFile(plot, chart);
  } catch (error) {
    throw new Error(`${plot}: ${causeOf(error)}`, { cause: error });
  }
}
