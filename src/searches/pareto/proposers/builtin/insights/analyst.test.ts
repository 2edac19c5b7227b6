import { expect, test } from 'vitest';
import { randomFrom } from '../../../../../numeric/random';
import { frontOf } from '../../../../../pareto/dominance';
import { randomConfig } from '../../../../../problem/space';
import { explainFailures, writeGuide } from './failures';
import { analysePerformance } from './performance';

const parameters = {
  batch: { type: 'int', low: 1, high: 20 },
  memory: { type: 'float', low: 1, high: 10, unit: 'GB' },
  idle: { type: 'float', low: 1, high: 2 },
  codec: { type: 'categorical', choices: ['raw', 'zip', 'lz'] },
  cache: { type: 'bool' },
  ways: { type: 'int', low: 1, high: 8, when: { cache: [true] } },
};
const objectives = [
  { name: 'time', goal: 'min', unit: 's' },
  { name: 'cost', goal: 'min' },
];

/** The parts of a state that the analysis reads. `measure` gives time and cost, or a failure's message. */
function stateOf(count, measure, seed = 1) {
  const random = randomFrom(seed);
  const candidates = Array.from({ length: count }, (_, index) => {
    const config = randomConfig(parameters, random);
    const point = measure(config, random);
    const result =
      typeof point === 'string'
        ? { status: 'failed', failure: { phase: 'evaluate', message: point } }
        : { status: 'valid', point, unmet: [], means: { time: point[0], cost: point[1] } };
    return { id: index + 1, config, ...result };
  });
  const valid = candidates.filter(({ point }) => point);
  const front = frontOf(valid.map(({ point }) => point)).map((index) => valid[index]);
  return { noise: null, problem: { parameters, objectives, evaluator: {} }, candidates, front };
}
const failuresIn = (state) => state.candidates.filter(({ failure }) => failure);

test.each([
  [({ batch }) => batch > 14, /batch is at least 15\./],
  [({ memory }) => memory < 3, /memory is at most [23][.\d]* GB\./],
  [({ codec }) => codec === 'zip', /codec is "zip"\./],
  [({ ways }) => ways > 4, /ways is at least 5\./],
  [({ batch, memory }) => batch > 2 * memory, /batch \/ memory is at least 2[.\d]*\./],
  [({ batch, memory }) => batch * memory > 60, /batch × memory is at least 6\d/],
  [({ batch, cache }) => !cache && batch > 8, /cache is false and batch is at least 9|9 and cache is false/],
])('a planted rule is found, with its counts: %s', (fails, wording) => {
  const state = stateOf(120, (config) => (fails(config) ? `lost ${config.batch} rows` : [1, 1]));
  const failures = failuresIn(state);
  const counts = `all ${failures.length} failures of this kind, and of none of the ${120 - failures.length} valid`;
  expect(writeGuide(state)).toMatch(/^- “lost # rows”: Avoid configs where [^\n]*$/);
  for (const text of [writeGuide(state), ...explainFailures(failures.slice(-2), state)]) {
    expect(text).toMatch(wording);
    expect(text).toContain(counts);
  }
});

test('counts cover the whole of a long run, and a failure outside the rule is called an exception', () => {
  const state = stateOf(3000, ({ batch }, random) => (batch > 14 || random() < 0.01 ? 'lost' : [1, 1]));
  const failures = failuresIn(state);
  const odd = failures.filter(({ config }) => config.batch <= 14);
  const [text] = explainFailures(odd, state);
  expect(text).toContain('exception: in most, batch is at least 15.');
  expect(text).toContain(`${failures.length - odd.length} of the ${failures.length} failures`);
});

test('too little data is said to be so', () => {
  expect(writeGuide(stateOf(5, ({ batch }) => (batch > 10 ? 'lost' : [1, 1])))).toContain('Too little data');
  expect(writeGuide(stateOf(5, () => 'lost'))).toContain('no valid candidate yet');
  expect(writeGuide(stateOf(5, () => [1, 1]))).toBeNull();
  expect(analysePerformance(stateOf(5, () => 'lost'))).toBeNull();
});

test('planted effects are reported with their direction, and idle parameters are not', () => {
  const text = analysePerformance(
    stateOf(300, ({ batch, memory, codec }) => [
      40 - batch + (codec === 'zip' ? 15 : 0),
      batch + (memory - 5.5) ** 2,
    ]),
  );
  expect(text).toMatch(/^- time tends to fall as batch rises: its median is \S+ s with batch at 1 to/m);
  expect(text).toMatch(/^- time tends to be higher when codec is "zip"/m);
  expect(text).toMatch(/^- cost tends to be lowest with memory in between/m);
  expect(text).toMatch(/^- In .* of the front, (memory is at|codec is not "zip")/m);
  expect(text).toMatch(/^- Along the front, time tends to fall as batch rises/m);
  expect(text).not.toMatch(/idle|cache|ways/);
});

test.each([12, 40, 150])('in %d candidates of pure noise, a pattern is rarely claimed', (count) => {
  const noise = (_, random) => (random() < 0.3 ? 'lost' : [random(), random()]);
  const states = Array.from({ length: 100 }, (_, seed) => stateOf(count, noise, seed));
  expect(states.filter((state) => writeGuide(state)?.includes('Avoid')).length).toBeLessThanOrEqual(5);
  const claims = states.filter((state) => !analysePerformance(state).includes('No parameter shows'));
  expect(claims.length).toBeLessThanOrEqual(5);
});
