import { isAbsolute, relative, resolve, sep } from 'node:path';
import { mapValues } from '../base/json';
import { listOf } from '../base/wording';
import { codeParameters, hasCode } from '../problem/code/files';
import { partsOf } from '../problem/evaluators/command';
import { factsOf, kindOf } from '../problem/evaluators/kinds';
import type { Parameters, Problem } from '../problem/schema';
import { BadInput } from './exit';
import { say } from './output/terminal';
import { accessOf, confirmed, isMarked, mark } from './trust';

/** The parameters, with the place of each file of code in a command's directory. `folder` is the problem file's. */
export function withPathsIn(directory: string, folder: string, parameters: Parameters): Parameters {
  return mapValues(parameters, (parameter, name) => {
    if (parameter.type !== 'code') return parameter;
    const path = relative(directory, resolve(folder, parameter.file)).split(sep).join('/');
    if (path.startsWith('../') || isAbsolute(path))
      throw new BadInput(
        `parameters.${name}.file names ${parameter.file}, which lies outside the command's directory, ${directory}. Set evaluator.directory to a folder that holds it.`,
      );
    return path === partsOf(parameter.file).join('/') ? parameter : { ...parameter, path };
  });
}

/** Says that a model's code will run with the user's rights. The first time for a command, it throws unless they agree. */
export async function askToRunCode(problem: Problem, agreed = false): Promise<void> {
  const { evaluator, parameters } = problem;
  if (!hasCode(parameters)) return;
  if (kindOf(evaluator) === 'python')
    say("warning: outside the page, Python can reach your files, and so can the model's code.");
  const facts = factsOf(evaluator);
  if (!facts.needsMachine) return;
  const files = codeParameters(parameters).map(({ path }) => path);
  const subject = { code: files, evaluator: facts.identityOf?.(evaluator) };
  if (isMarked(subject)) return;
  say(`A model will write the code in ${listOf(files)}, and the problem ${accessOf(problem)}`);
  say(
    'That code runs with your rights: it can read, change and send any file that you can. To confine it, run the command in a container, as docs/code.md shows. You are asked once for this command.',
  );
  if (!agreed && !(await confirmed())) throw new BadInput('Nothing was run. To agree, add --yes.');
  mark(subject);
}
