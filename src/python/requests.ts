import { z } from 'zod';
import { bestIn } from '../analysis/best';
import { summaryOf } from '../cli/output/summary';
import { printable } from '../cli/output/terminal';
import { resultOf } from '../analysis/result';
import type * as Api from '../library/api';
import { describeFault } from '../formats/documents/problem-file';
import { beliefSchema } from '../problem/beliefs';
import { describeIssue, faultsOf } from '../problem/checking/faults';
import { requirementSchema } from '../problem/requirements';
import type { RunState } from '../run/state/state';
import { searchFor } from '../searches/table';
import { byName } from './function';
import type { HostedRun } from './hosted-run';
import { problemFrom } from './opening';

type Params = Readonly<Record<string, unknown>>;

const confirmationSchema = z
  .strictObject({ candidate: z.int().nullish(), compared_with: z.int().nullish(), pairs: z.int().nullish() })
  .transform(({ candidate, compared_with, pairs }) => ({
    ...(typeof candidate === 'number' && { candidate }),
    ...(typeof compared_with === 'number' && { comparedWith: compared_with }),
    ...(typeof pairs === 'number' && { pairs }),
  }));

/** Throws a message that names the argument. */
function checked<Value>(schema: z.ZodType<Value>, value: unknown, argument: string): Value {
  const { success, data, error } = z
    .object({ [argument]: schema })
    .safeParse({ [argument]: value }, { error: describeIssue });
  if (!success) throw new Error(faultsOf(error).map(describeFault).join('\n'));
  return data[argument] as Value;
}

/** What Python may ask of a run that it has opened. */
export const REQUESTS: Readonly<Record<string, (hosted: HostedRun, params: Params) => unknown>> = {
  async optimize({ opened, measure, workbench }, { version, confirm }) {
    if (!measure) return;
    measure.version = checked(z.string().nullable(), version, 'evaluator_version') ?? undefined;
    const asked = checked(confirmationSchema.nullable(), confirm, 'confirm') ?? undefined;
    const stop = await opened.drive(measure.evaluatorFor(opened.run.state), asked);
    await workbench?.whileHeld(stop);
  },
  ask: ({ session }) => session.ask(),
  tell: ({ session, opened, hideKeys }, { candidate, result }) =>
    session.tell(
      checked(z.int(), candidate, 'candidate'),
      byName(hideKeys(result), opened.run.state.problem) as Api.Measurement,
    ),
  confirm: ({ session }, params) => session.confirm(checked(confirmationSchema, params, 'confirm')),
  set_requirements: ({ session }, { requirements }) =>
    session.setRequirements(checked(z.array(requirementSchema), requirements, 'requirements')),
  set_beliefs: ({ session }, { beliefs }) =>
    session.setBeliefs(checked(z.array(beliefSchema), beliefs, 'beliefs')),
  revise: ({ session }, { problem }) => session.revise(problemFrom(problem)),
  result: ({ opened }) => resultForPython(opened.run.state),
  save: (hosted, { path }) => hosted.saveAs(checked(z.string(), path, 'path')),
  finish: (hosted) => hosted.finish(),
  async watch(hosted, { port }) {
    const { LiveWorkbench } = await import('./live');
    const wanted = checked(z.int().min(0).max(65535).nullable(), port, 'port') ?? undefined;
    return (hosted.workbench ??= await LiveWorkbench.open(hosted, wanted)).url;
  },
  deliver: ({ workbench }, { expected }) => workbench?.delivered(expected === true),
};

/** The result, with what a terminal and a notebook show of it. */
async function resultForPython(state: RunState): Promise<object> {
  const { axisPairs, frontAsSvg } = await import('../formats/chart/front');
  const result = resultOf(state);
  const [axes] = axisPairs(state);
  return {
    result,
    name: state.problem.name,
    objectives: state.problem.objectives.map(({ name }) => name),
    summary: printable(searchFor(state.problem).describeResult?.(state) ?? summaryOf(state, result)),
    svg: axes && state.front.length > 0 ? frontAsSvg(state, axes, bestIn(state)) : null,
  };
}
