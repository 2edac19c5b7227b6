import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import { quote } from '../../../base/wording';
import { commandsOf, type CommandSpec } from '../../../problem/evaluators/command';

const INTERPRETER = /^(?:python[\d.]*|node|bash|sh|zsh|ruby|perl|Rscript|julia|php)(?:\.exe)?$/;
const ENDINGS = process.platform === 'win32' ? ['', '.exe', '.com', '.cmd', '.bat'] : [''];

/** Whether a word of the command is the same for every config. */
export function isFixed(word: string): boolean {
  return !word.includes('{{');
}

/** The script that an interpreter is given, if it is the same for every candidate. */
function scriptOf([program = '', ...rest]: readonly string[]): string | undefined {
  const script = rest.find((word) => word !== '-u');
  const named = script !== undefined && isFixed(script) && /^[^-].*\.\w+$/.test(script);
  return named && INTERPRETER.test(basename(program)) ? script : undefined;
}

/** Why no candidate could be measured in this copy, or null. What `prepare` may build is not looked for. */
export function whatIsMissing(spec: CommandSpec, copy: string, directory: string): string | null {
  const absent = (path: string): string =>
    existsSync(resolve(directory, path))
      ? `${path} is not in the copy of ${directory}. It is ignored or lies outside: list it under evaluator.link, or give its absolute path`
      : `there is no ${path} in ${directory}`;
  for (const words of commandsOf(spec)) {
    const [program = ''] = words;
    const built = spec.prepare !== undefined && [spec.command, spec.check, spec.materialize].includes(words);
    const local = /[/\\]/.test(program);
    if (!isFixed(program) || (local && built)) continue;
    if (local && !existsSync(resolve(copy, program))) return absent(program);
    if (local && !canRun(resolve(copy, program)))
      return `${program} is not executable. Use chmod +x, or name its interpreter first`;
    if (!local && !isOnPath(program, copy)) return notFound(program);
    const script = built ? undefined : scriptOf(words);
    if (script && !existsSync(resolve(copy, script))) return absent(script);
  }
  return null;
}

function notFound(program: string): string {
  const hint = /\s/.test(program) ? '. No shell splits it, so give each argument as an item of its own' : '';
  return `the program ${quote(program)} was not found on the PATH${hint}`;
}

function isOnPath(program: string, copy: string): boolean {
  const folders = (process.env.PATH ?? '/usr/bin:/bin').split(delimiter);
  return folders.some((folder) => ENDINGS.some((ending) => canRun(resolve(copy, folder, program + ending))));
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Whether the error shows that the script failed before it could see the config: it does not parse, or lacks a
 * module that it always imports. A script that is generated from the config may well be the candidate's fault.
 */
export function failedToLoad(
  { command, prepare, files }: CommandSpec,
  stderr: string,
  copy: string,
): boolean {
  const script = scriptOf(command);
  if (!script || prepare) return false;
  const generated = Object.keys(files ?? {}).map((path) => resolve(copy, path));
  if (generated.includes(resolve(copy, script))) return false;
  const name = basename(script).replace(/\W/g, '\\$&');
  const says = (pattern: string): RegExpExecArray | null =>
    new RegExp(pattern, 'm').exec(stderr.slice(-20_000));

  const unparsedPython =
    says(`File ".*${name}", line \\d+$`) && says('^(Syntax|Indentation|Tab)Error') && !says('^Traceback');
  const unparsedNode = says(`${name}:\\d+$`) && says('^SyntaxError') && !says(`^\\s+at .*${name}`);
  const unparsedShell = says(`${name}: (line )?\\d+: [Ss]yntax error( near|:) `);
  const lacksInNode =
    says(`Cannot find (package|module) .* imported from .*${name}$`) &&
    !says(`import\\w*Dynamic|^\\s+at .*${name}`);
  if (unparsedPython || unparsedNode || unparsedShell) return true;

  const source = (): string => readFileSync(resolve(copy, script), 'utf8');
  if (lacksInNode) return !source().includes('import(');
  const line = says('^ModuleNotFoundError') && says(`File ".*${name}", line (\\d+), in <module>`)?.[1];
  return Boolean(line) && /^(?:import|from) /.test(source().split('\n')[Number(line) - 1] ?? '');
}
