import { own } from '../../base/json';
import { memoise } from '../../base/memoise';
import type { CodeFile } from '../parameters/contract';
import { domainOf } from '../parameters/table';
import type { Config, Parameters } from '../schema';

/** A file of code, with the name of its parameter. */
export interface CodeParameter extends CodeFile {
  readonly name: string;
}

/** One config's text for a file. */
export interface Version extends CodeParameter {
  readonly text: string;
}

export const codeParameters = memoise((parameters: Parameters): readonly CodeParameter[] =>
  Object.entries(parameters).flatMap(([name, parameter]) => {
    const { code } = domainOf(parameter);
    return code ? { name, ...code } : [];
  }),
);

export function hasCode(parameters: Parameters): boolean {
  return codeParameters(parameters).length > 0;
}

/** The config's text for each file. A file that it has no text for is as it was in the seed. */
export function versionsIn(parameters: Parameters, config: Config): Version[] {
  return codeParameters(parameters).map((parameter) => {
    const text = own(config, parameter.name);
    return { ...parameter, text: typeof text === 'string' ? text : parameter.source };
  });
}

/** The values of the config's other parameters. */
export function withoutCode(parameters: Parameters, config: Config): Config {
  const names = codeParameters(parameters).map(({ name }) => name);
  return Object.fromEntries(
    Object.keys(config).flatMap((name) => (names.includes(name) ? [] : [[name, config[name] ?? null]])),
  );
}

/** The config for a line of output, with each file's name in the place of its text. */
export function withCodeNamed(parameters: Parameters, config: Config): Config {
  const notes = codeParameters(parameters).map(({ name, file }) => [name, `(the code of ${file})`] as const);
  return { ...config, ...Object.fromEntries(notes) };
}
