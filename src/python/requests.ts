import { z } from 'zod';
import { bestIn } from '../analysis/best';
import { resultOf } from '../analysis/result';
import { summaryOf } from '../cli/output/summary';
import { printable } from '../cli/output/terminal';
import type * as Api from '../library/api';
import { beliefSchema } from '../problem/beliefs';
import { requirementSchema } from '../problem/requirements';
import { searchFor } from '../searches/table';
import { FOR_A_SESSION, FOR_OPTIMIZE } from './advice';
import { checked, confirmationSchema } from './arguments';
import { byName } from './function';
import type { HostedRun } from './hosted-run';
import type { LiveWorkbench } from './live';
import { problemFrom } from './opening';

type Request = (hosted: HostedRun, params: unknown) => unknown;

function request<Shape extends z.ZodRawShape>(
  shape: Shape,
  respond: (hosted: HostedRun, params: z.infer<z.ZodObject<Shape>>) => unknown,
): Request {
  const schema = z.object(shape);
  return (hosted, params) => respond(hosted, checked(schema, params));
}

function sessionOf({ opened }: HostedRun): Api.Session {
  if ('session' in opened) return opened.session;
  throw new Error('This run is no session.');
}

/** The library checks the step and its values, and says what is wrong with them. */
const REPORT = { step: z.custom<number>(), values: z.unknown() };

function valuesFor({ opened }: HostedRun, values: unknown): Api.StepValues {
  return byName(values, opened.run.state.problem) as Api.StepValues;
}

let workbench: LiveWorkbench | undefined;

/** What Python may ask of a run that it has opened. */
export const REQUESTS: Readonly<Record<string, Request>> = {
  async optimize({ opened }) {
    const stop = 'begin' in opened && (await opened.begin());
    if (stop) await workbench?.whileHeld(stop);
  },
  report_job: request({ call: z.int(), ...REPORT }, (hosted, { call, step, values }) =>
    hosted.measure?.report(hosted.opened.run.state.problem, call, step, valuesFor(hosted, values)),
  ),

  ask: (hosted) => sessionOf(hosted).ask(),
  tell: request({ candidate: z.int(), result: z.unknown() }, (hosted, { candidate, result }) =>
    sessionOf(hosted).tell(candidate, valuesFor(hosted, hosted.hideKeys(result))),
  ),
  report: request({ candidate: z.int(), ...REPORT }, (hosted, { candidate, step, values }) =>
    sessionOf(hosted).report(candidate, step, valuesFor(hosted, values)),
  ),
  measure_in_full: request({ candidates: z.array(z.int()) }, (hosted, { candidates }) =>
    sessionOf(hosted).measureInFull(candidates),
  ),
  withdraw: request({ candidate: z.int() }, (hosted, { candidate }) => sessionOf(hosted).withdraw(candidate)),
  confirm: (hosted, params) => sessionOf(hosted).confirm(checked(confirmationSchema, params)),
  set_requirements: request({ requirements: z.array(requirementSchema) }, (hosted, { requirements }) =>
    sessionOf(hosted).setRequirements(requirements),
  ),
  set_beliefs: request({ beliefs: z.array(beliefSchema) }, (hosted, { beliefs }) =>
    sessionOf(hosted).setBeliefs(beliefs),
  ),
  revise: request({ problem: z.unknown() }, (hosted, { problem }) =>
    sessionOf(hosted).revise(problemFrom(problem)),
  ),

  result: resultForPython,
  save: request({ path: z.string() }, (hosted, { path }) => hosted.saveAs(path)),
  finish: (hosted) => hosted.finish(),
  watch: request({ port: z.int().min(0).max(65535).nullable() }, async (hosted, { port }) => {
    workbench ??= await (await import('./live')).LiveWorkbench.open(hosted, port ?? undefined);
    return workbench.url;
  }),
  deliver: request({ expected: z.boolean() }, (_, { expected }) => workbench?.delivered(expected)),
};

/** The result, with what a terminal and a notebook show of it. */
async function resultForPython({ opened }: HostedRun): Promise<object> {
  const { state } = opened.run;
  const advice = 'session' in opened ? FOR_A_SESSION : FOR_OPTIMIZE;
  const { axisPairs, frontAsSvg } = await import('../formats/chart/front');
  const result = resultOf(state);
  const [axes] = axisPairs(state);
  return {
    result,
    name: state.problem.name,
    objectives: state.problem.objectives.map(({ name }) => name),
    summary: printable(searchFor(state.problem).describeResult?.(state) ?? summaryOf(state, result, advice)),
    svg: axes && state.front.length > 0 ? frontAsSvg(state, axes, bestIn(state)) : null,
  };
}
