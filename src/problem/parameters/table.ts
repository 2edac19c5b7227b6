import { z } from 'zod';
import { memoise } from '../../base/memoise';
import { listOf } from '../../base/wording';
import { bool } from './bool';
import { categorical } from './categorical';
import { code } from './code';
import type { Domain, ParameterType } from './contract';
import { float } from './float';
import { int } from './int';
import { json } from './json';
import { permutation } from './permutation';
import { subset } from './subset';
import { text } from './text';

export const PARAMETER_TYPES = { int, float, categorical, bool, text, json, permutation, subset, code };

type Schema = (typeof PARAMETER_TYPES)[keyof typeof PARAMETER_TYPES]['schema'];
export type Parameter = z.infer<Schema>;

const typeNames = listOf(Object.keys(PARAMETER_TYPES));
export const parameterSchema = z.discriminatedUnion(
  'type',
  Object.values(PARAMETER_TYPES).map(({ schema }) => schema) as [Schema, ...Schema[]],
  {
    error: ({ code }: { code: string }) =>
      code === 'invalid_union' ? `must be one of ${typeNames}` : undefined,
  },
);

export const domainOf = memoise((parameter: Parameter): Domain => {
  const type: ParameterType = PARAMETER_TYPES[parameter.type];
  return type.domain(parameter);
});
