import { readdirSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { expect, it } from 'vitest';
import { readLog } from '../../formats/log/read';
import { inputsOf } from '../../run/settings/inputs';
import { DEFAULT_SETTINGS, SETTING_NAMES } from '../../run/settings/settings';
import { fold } from '../../searches/fold';
import type { RunEvent } from '../../searches/events';
import { SEARCHES, type AnySearch } from '../../searches/table';
import { planResume } from '../commands/resume-plan';
import { addSettingFlags, optionFor, RUN_GROUPS, settingsFrom } from './settings';

function flagsIn(line: string, resuming = false) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  addSettingFlags(command, RUN_GROUPS, { resuming });
  return command.parse(line.split(' ').filter(Boolean), { from: 'user' }).opts();
}

const settingsIn = (line: string, search: AnySearch = SEARCHES.pareto, resuming = false) =>
  settingsFrom(flagsIn(line, resuming), search, DEFAULT_SETTINGS);

const LOG = readFileSync('e2e/fixtures/log-v1.jsonl', 'utf8');

it('flags give the settings that they name, and no others', () => {
  expect(settingsIn('')).toEqual({});
  expect(settingsIn('', SEARCHES.prompt, true)).toEqual({});
  expect(
    settingsIn(
      '--max-time 1.5 --no-constraint-guide --target a=1 --target b=2 --call-timeout 3 --price-in 1 --price-out 2',
    ),
  ).toEqual({
    maxSeconds: 1.5,
    constraintGuide: false,
    targets: { a: 1, b: 2 },
    retry: { ...DEFAULT_SETTINGS.retry, timeoutMs: 3000 },
    price: { input: 1, output: 2 },
  });
  expect(settingsIn('--no-target --no-patience --no-async', SEARCHES.pareto, true)).toEqual({
    targets: null,
    patience: null,
    async: false,
  });
});

it.each([
  ['--population 0', 'It must be a whole number, 1 or more.'],
  ['--seed 1.5', 'It must be a whole number.'],
  ['--max-cost 0', 'It must be a number above 0.'],
  ['--price-in 1', 'Give --price-in and --price-out together.'],
  ['--minibatch 2', '--minibatch is only for a problem of the kind "prompt".'],
])('"%s" is refused with its cause', (line, cause) => {
  expect(() => settingsIn(line)).toThrow(cause);
});

it('a resumed run has no flag for its random seed', () => {
  expect(() => flagsIn('--seed 1', true)).toThrow('unknown option');
});

it('"resume --min-batch" makes room for its rounds, as "run" does', () => {
  const { state, events } = readLog(new TextEncoder().encode(LOG));
  const { settings } = planResume(state, events, flagsIn('--min-batch 32', true));
  expect(settings).toMatchObject({ minBatch: 32, population: 32 });
});

it('a log that lacks a setting has its default, from a file and from the database', () => {
  const created = JSON.parse(LOG.split('\n')[0]!);
  delete created.settings.repairRounds;
  const fromFile = readLog(new TextEncoder().encode(`${JSON.stringify(created)}\n`)).state;
  for (const { settings } of [fromFile, fold([created as RunEvent])]) expect(settings.repairRounds).toBe(10);
});

it('the manual names the flag of every setting, and every setting of a log', () => {
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const manual = pages.map((name) => readFileSync(`docs/${name}`, 'utf8')).join('\n');
  const flags = Object.values(RUN_GROUPS)
    .flatMap(inputsOf)
    .filter(({ help }) => help)
    .map((input) => optionFor(input).name());
  expect(flags.filter((flag) => !new RegExp(`--(no-)?${flag}(?![\\w-])`).test(manual))).toEqual([]);
  expect(SETTING_NAMES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
