import type { Command } from 'commander';
import { counted, listOf } from '../../base/wording';
import { entering, withdrawing } from '../../engine/manual';
import { refuseIf } from '../../engine/refusal';
import { readResults } from '../../formats/results';
import type { TableOptions } from '../../formats/table/table';
import type { Connection } from '../../models/connection';
import { isByChat } from '../../run/settings/chat';
import { usesModel } from '../../run/settings/proposers';
import type { Settings } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import { lastProposingCall } from '../../searches/calls';
import type { RunEvent } from '../../searches/events';
import { fold } from '../../searches/fold';
import { forkOf } from '../../searches/fork';
import { objectionToSteering, Run } from '../../searches/run';
import { searchFor } from '../../searches/table';
import { answerFrom, warnOfApiFlags } from '../chat';
import { askToRunCode } from '../code';
import { drive, printResult } from '../drive';
import { BadInput } from '../exit';
import { beliefSteerings } from '../flags/beliefs';
import { addCommandFlags, commandOptions, type CommandFlags } from '../flags/command';
import {
  addModelFlags,
  addTaskModelFlags,
  connectionFrom,
  namesModel,
  taskConnectionFrom,
} from '../flags/model';
import { candidateIds, enteredResults, wholeFrom } from '../flags/numbers';
import { addQueueFlag, queueFrom, type QueueFlags } from '../flags/queue';
import { addRequireFlag, checkRequire, type RequireFlags } from '../flags/require';
import { requirementSteerings } from '../flags/requirements';
import { addSettingFlags, RUN_GROUPS } from '../flags/settings';
import { addSteerFlags, steeringsFrom, withdrawalsFrom } from '../flags/steering';
import { addTableFlags, fromTable } from '../flags/table';
import { logWith, notSaved, peekAtLog, takeLog, warnOfLoss } from '../logs';
import { resumeHint } from '../output/resume-hint';
import { print } from '../output/standard-output';
import { asArgument, printable, say } from '../output/terminal';
import { askForTrust, isTrusted, trust } from '../trust';
import { describeIgnoredEdits } from './resume-edits';
import { planResume, type ResumeRequest } from './resume-plan';
import { draftRevision } from './resume-revision';
import { checkEndedSetup } from './resume-setup';

interface ResumeFlags extends ResumeRequest, CommandFlags, QueueFlags, RequireFlags, TableOptions {
  readonly yes?: boolean;
  readonly problem?: string;
  readonly dryRun?: boolean;
  readonly results?: string;
  readonly skip?: boolean;
  readonly fork?: number;
  readonly approval: boolean;
  readonly json?: boolean;
  readonly log?: string;
}

export function addResumeCommand(program: Command): void {
  const command = program
    .command('resume')
    .description('continue a run from its log; a setting without a flag stays as it was')
    .argument('<log>', 'a run log, from "run --log" or from the workbench')
    .option('--json', 'print the result as JSON, and nothing else, on standard output')
    .option('--log <file>', 'continue in a new file, from a damaged log with what precedes the damage')
    .option('--problem <file>', 'go on with a revised problem, and carry the results over to it')
    .option('--dry-run', 'with --problem: only show what would change, and what would become of the results')
    .option(
      '--try-again [ids...]',
      'measure failed candidates again (default: those whose failure was transient)',
      candidateIds,
    )
    .option(
      '--measure-again [ids...]',
      'add a measurement to valid candidates (default: the front), or measure stopped ones in full',
      candidateIds,
    )
    .option(
      '--fork <generation>',
      'with --log: begin the new run where this generation ended, with a new random seed',
      wholeFrom(0),
    )
    .option('--no-approval', 'stop asking for approval, and measure the candidates that wait for it')
    .option('--results <file>', 'enter results that were measured by hand, from a table')
    .option(
      '--withdraw <ids...>',
      "take back results that were entered wrongly; 3:2 is only candidate 3's second",
      enteredResults,
    )
    .option('--skip', "go on without your chat's reply to the question that waits")
    .option(
      '--yes',
      "run the command, Python or URL of a log from another machine, or a model's code, without asking",
    )
    .action(resume);
  addRequireFlag(command);
  addSettingFlags(command, RUN_GROUPS, { resuming: true });
  addModelFlags(command);
  addTaskModelFlags(command);
  addSteerFlags(command);
  addTableFlags(command);
  addQueueFlag(command);
  addCommandFlags(command);
  command.option('--directory <folder>', "the command's directory, if it has moved");
}

async function resume(path: string, flags: ResumeFlags): Promise<void> {
  if (flags.fork !== undefined && flags.log === undefined)
    throw new BadInput('--fork needs --log, a file for the new run.');
  if (flags.dryRun && flags.problem === undefined)
    throw new BadInput('--dry-run needs --problem, the file of the revised problem.');
  const source =
    flags.log === undefined && !flags.dryRun ? await takeLog(path) : { ...peekAtLog(path), log: null };
  let log = source.log;
  try {
    warnOfLoss(path, source);
    const stored = flags.fork === undefined ? source.events : forkOf(source.events, flags.fork, Date.now());
    const revision =
      flags.problem === undefined
        ? null
        : await draftRevision(stored, flags.problem, commandOptions(flags, path));
    if (revision && flags.dryRun) {
      print(`${printable(revision.text)}\n`);
      return;
    }
    const events = revision ? [...stored, ...revision.events] : stored;
    const state = revision?.state ?? (flags.fork === undefined ? source.state : fold(events));
    const queue = queueFrom(flags, state.problem);
    const { settings, again, remeasured, test, end, lifted } = planResume(state, events, flags);
    checkRequire(flags, state.problem, settings);
    const { results, withdraw = [] } = flags;
    const entries =
      results === undefined
        ? []
        : fromTable(results, (bytes) => readResults(state, bytes, flags), flags).entries;
    const freeChanges = [
      ...requirementSteerings(flags, state),
      ...beliefSteerings(flags, state),
      ...withdrawalsFrom(flags, state),
    ];
    const steerings = [...freeChanges, ...steeringsFrom(flags, state)];
    if (!flags.approval) steerings.push({ type: 'approval', on: false });
    const byChat = isByChat(settings);
    if (byChat) warnOfApiFlags(flags);
    if (byChat || flags.skip) steerings.unshift(...answerFrom(state, path, flags));
    for (const one of steerings) refuseIf(objectionToSteering(state, one));
    if (entries.length > 0) entering(state, entries);
    if (withdraw.length > 0) withdrawing(state, withdraw);
    const hasPending =
      again.length + remeasured.length + withdraw.length + entries.length > 0 || state.requeued.size > 0;
    const lacksModel = usesModel(settings.proposer) && !byChat && !namesModel(flags);
    const testsWithoutModel = test !== null && !state.problem.evaluationCallsModel;
    const measuresOnly =
      !testsWithoutModel && ((hasPending && (end !== null || lacksModel)) || remeasured.length > 0);
    // The user's own file needs no further consent.
    if (revision) trust(state.problem);
    if (!end || measuresOnly) await askForTrust(state.problem, flags.yes);
    if (!end || measuresOnly) await askToRunCode(state.problem, flags.yes);
    const connection =
      end || measuresOnly || testsWithoutModel || byChat ? null : connectionFor(state, settings, flags);
    const taskConnection = searchFor(state.problem).usesTaskModel
      ? taskConnectionFrom(flags, connection, process.env)
      : null;
    const names = { model: connection?.model, taskModel: (taskConnection ?? connection)?.model };
    refuseIf(searchFor(state.problem).objectionToScoring?.(state, { settings, ...names }));
    log ??= await logWith(flags.log ?? path, stored);
    log.cutTornLine();
    if (revision) {
      say(revision.text);
      await log
        .append(revision.events)
        .catch((error: unknown) => Promise.reject(notSaved(flags.log ?? path, error)));
    }

    if (flags.tryAgain) say(describeAgain(state, again));
    if (end && !measuresOnly) {
      // Requirements, beliefs and withdrawals need no measurement, so a run that has ended takes them and stays ended.
      const ended = new Run(events, { log });
      for (const one of freeChanges) await ended.steer(one);
      warnOfEdits(events, ended.state, flags);
      say(`${end.message}\n${resumeHint(log.path, ended.state)}`);
      const stale = queue ? null : await checkEndedSetup(state, commandOptions(flags, log.path), flags.yes);
      printResult(ended.state, end, flags, stale);
      return;
    }
    if (lifted) say('The number of generations is lifted, so that the run can spend its new budget.');
    const run = new Run(events, { log });
    await run.change(settings);
    await run.tryAgain(again);
    await run.measureAgain(remeasured);
    if (entries.length > 0) await run.enter(entries);
    if (results !== undefined) say(`Entered ${counted(entries.length, 'result')}.`);
    if (withdraw.length > 0) await run.withdraw(withdraw);
    for (const one of steerings) await run.steer(one);
    warnOfEdits(events, run.state, flags);
    await drive(run, { connection, taskConnection, flags, log, queue, measuresOnly, test });
  } finally {
    await log?.close();
  }
}

/** A log from elsewhere does not decide which directory is read. */
function warnOfEdits(events: readonly RunEvent[], state: RunState, flags: ResumeFlags): void {
  const stated = events.findLast((event) => 'problem' in event);
  if (!stated || flags.problem !== undefined || !(flags.yes ?? isTrusted(state.problem))) return;
  const edits = describeIgnoredEdits(stated.problem, state, flags.directory);
  if (edits) say(`warning: ${edits}`);
}

/** The model comes from the flags alone. A log may come from anyone, so it must not decide where a key is sent. */
function connectionFor(
  state: RunState,
  { proposer, price }: Settings,
  flags: ResumeFlags,
): Connection | null {
  if (!usesModel(proposer)) {
    if (namesModel(flags))
      say(`warning: the ${proposer} proposer calls no model. Add --proposer hybrid to switch.`);
    return null;
  }
  const last = lastProposingCall(state);
  if (!namesModel(flags)) {
    const used = last
      ? `It last used --provider ${asArgument(last.provider)} --model ${asArgument(last.model)}.`
      : 'Give --provider and --model.';
    throw new BadInput(
      `This run needs a model. ${used} A log holds no address, so repeat any --base-url too.${searchFor(state.problem).usesProposers ? ' Or go on without a model: --proposer builtin. Or copy and paste: --provider chat.' : ''}`,
    );
  }
  const connection = connectionFrom(flags, process.env);
  if (last && price && flags.priceIn === undefined && last.model !== connection.model)
    say(`warning: the price is still the one for ${last.model}. Change it with --price-in and --price-out.`);
  return connection;
}

function describeAgain({ failed }: RunState, again: readonly number[]): string {
  if (again.length > 0) return `Trying ${counted(again.length, 'candidate')} again: ${listOf(again)}.`;
  return `No failure was transient.${failed.length > 0 ? ' Give ids to try others again.' : ''}`;
}
