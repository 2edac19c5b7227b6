import { expectedThinking } from '../../../models/thinking';
import { codeParameters } from '../../../problem/code/files';
import type { Problem } from '../../../problem/schema';
import type { Settings } from '../../../run/settings/settings';
import { brief } from '../proposers/model/prompts/brief';
import { ANSWER_TOKENS } from '../proposers/code/reply';
import { tunedPerCall } from '../proposers/code/schedule';
import type { CallSize } from './call-sizes';
import { COURSES, type Course, type Scenario } from './course';

/** The characters of a prompt beside the brief and the parent, and of a reply, at the least and at the most. */
const SHORT = { perToken: 4, rest: 2000, reply: 300, thinking: 'low' } as const;
const LONG = { perToken: 3, rest: 20_000, reply: 6000, thinking: 'high' } as const;

/** A call gives one version. Where every proposal is valid, a hybrid is taken to tune all that it may between calls. */
export function codeCourse(problem: Problem, room: number, scenario: Scenario, settings: Settings): Course {
  const { measured } = COURSES.builtin(room, scenario, settings);
  const perCall = scenario.measured + (scenario.valid === 1 ? tunedPerCall(problem, settings) : 0);
  const calls = Array.from({ length: Math.ceil(measured / perCall) }, (_, call) => ({
    after: Math.floor(call * perCall),
    count: 1,
  }));
  return { measured, calls };
}

export function codeCallSizes(problem: Problem, { effort, maxOutputTokens }: Settings): CallSize[] {
  const known = codeParameters(problem.parameters).reduce(
    (sum, { source }) => sum + source.length,
    brief(problem).length,
  );
  return [SHORT, LONG].map(({ perToken, rest, reply, thinking: level }) => {
    const inputTokens = (known + rest) / perToken;
    const thinking = expectedThinking(effort, level);
    const most = maxOutputTokens ?? ANSWER_TOKENS + thinking;
    return () => ({
      used: { inputTokens, outputTokens: Math.min(most, reply / perToken + thinking) },
      reserved: { inputTokens, outputTokens: most },
    });
  });
}
