import { mean } from '../../src/numeric/paired';
import { normal, randomFrom, type Random } from '../../src/numeric/random';
import type { Components } from '../../src/searches/prompt/problem/schema';

/** A scripted task model and reflection model. They test the search, and say nothing about any real model. */
export interface ScriptedTask {
  readonly name: string;
  readonly components: Components;
  readonly rows: { readonly train: number; readonly validation: number; readonly test: number };
  /** A row is its id, from which all that is true of it is drawn. */
  readonly score: (components: Components, row: string) => { score: number; feedback: string };
  /** `hints` are what the feedback in the reflection's prompt says. */
  readonly reflect: (text: string, hints: readonly string[], random: Random) => string;
}

const hint = (text: string): string => `HINT<${text}>`;
const linesOf = (text = ''): string[] => text.split('\n');
const withLines = (text: string, more: readonly string[]): string =>
  [...new Set([...linesOf(text), ...more])].join('\n');
/** The same text on the same row always gives the same, and any change to the text draws anew. */
const luck = (components: Components, row: string): number => randomFrom(JSON.stringify(components), row)();

/** Twenty classes, some far more common than others. Each needs a rule of its own. */
const rules: ScriptedTask = {
  name: 'rules',
  components: { system: 'Classify.' },
  rows: { train: 90, validation: 50, test: 50 },
  score({ system }, row) {
    const rule = `rule ${Math.floor(20 * randomFrom(row)() ** 1.7)}`;
    return linesOf(system).includes(rule)
      ? { score: 1, feedback: 'Right.' }
      : { score: 0, feedback: hint(rule) };
  },
  reflect: (text, hints, random) =>
    withLines(
      text,
      hints.filter(() => random() < 0.8),
    ),
};

/** Noisy scores, and a reflection that also forgets rules and adds harmful ones. */
const forgetful: ScriptedTask = {
  name: 'forgetful',
  components: { system: 'Solve.' },
  rows: { train: 60, validation: 40, test: 40 },
  score(components, row) {
    const lines = linesOf(components.system);
    const skill = `skill ${Math.floor(10 * randomFrom(row)())}`;
    const harm = 0.92 ** lines.filter((line) => line.startsWith('myth')).length;
    const right = luck(components, row) < (lines.includes(skill) ? 0.9 : 0.25) * harm;
    return right ? { score: 1, feedback: 'Right.' } : { score: 0, feedback: hint(skill) };
  },
  reflect(text, hints, random) {
    const kept = linesOf(text).filter((_, index) => index === 0 || random() > 0.08);
    const myths = random() < 0.25 ? [`myth ${Math.floor(1000 * random())}`] : [];
    return withLines(kept.join('\n'), [...hints.filter(() => random() < 0.6), ...myths]);
  },
};

/** Three components. A row needs one rule in each, and loses 0.3 for each that it lacks. */
const pipeline: ScriptedTask = {
  name: 'pipeline',
  components: { search: 'search', read: 'read', answer: 'answer' },
  rows: { train: 60, validation: 30, test: 30 },
  score(components, row) {
    const lacking = Object.entries(components)
      .map(([name, text]) => ({ text, rule: `${name} ${Math.floor(7 * randomFrom(row, name)())}` }))
      .filter(({ text, rule }) => !linesOf(text).includes(rule));
    return { score: 1 - 0.3 * lacking.length, feedback: lacking.map(({ rule }) => hint(rule)).join(' ') };
  },
  reflect: (text, hints, random) =>
    withLines(
      text,
      hints.filter((rule) => rule.startsWith(`${linesOf(text)[0]} `) && random() < 0.7),
    ),
};

const numbersIn = (text = ''): number[] => text.split(' ').map(Number);

/** No text suits every row. Each wants its own six settings, and a reflection moves towards the rows that it sees. */
const tradeOff: ScriptedTask = {
  name: 'trade-off',
  components: { system: '0 0 0 0 0 0' },
  rows: { train: 60, validation: 60, test: 60 },
  score({ system }, row) {
    const random = randomFrom(row);
    const wanted = numbersIn(system).map(() => 1 + 0.5 * normal(random));
    const distance = mean(numbersIn(system).map((value, axis) => (value - wanted[axis]!) ** 2));
    return { score: Math.exp(-distance), feedback: hint(wanted.map((value) => value.toFixed(2)).join(' ')) };
  },
  reflect: (text, hints, random) =>
    numbersIn(text)
      .map(
        (value, axis) =>
          value + 0.15 * (mean(hints.map((one) => numbersIn(one)[axis]!)) - value) + 0.08 * normal(random),
      )
      .map((value) => value.toFixed(2))
      .join(' '),
};

/** Nearly all reflections only reword, and noise gets many of those accepted. Two rare insights hold all the gain. */
const rareInsight: ScriptedTask = {
  name: 'rare-insight',
  components: { system: 'Answer.' },
  rows: { train: 45, validation: 30, test: 30 },
  score(components, row) {
    const insights = linesOf(components.system).filter((line) => line.startsWith('insight')).length;
    return { score: luck(components, row) < 0.35 + 0.25 * insights ? 1 : 0, feedback: 'No hint.' };
  },
  reflect: (text, _, random) =>
    withLines(text, [
      random() < 0.12 ? `insight ${Math.floor(2 * random())}` : `wording ${Math.floor(1e6 * random())}`,
    ]),
};

export const TASKS = [rules, forgetful, pipeline, tradeOff, rareInsight];

export function rowIds({ rows }: ScriptedTask, seed: number, part: keyof ScriptedTask['rows']): string[] {
  return Array.from({ length: rows[part] }, (_, index) => `${seed}-${part}-${index}`);
}

/** The mean on rows that neither tool sees. */
export function trueScore(task: ScriptedTask, components: Components): number {
  return mean(Array.from({ length: 1000 }, (_, index) => task.score(components, `true-${index}`).score));
}

/** Answers either tool's prompt, whose first fenced block is the text. A crossover keeps half of the other's lines. */
export function reflectionOn(task: ScriptedTask, prompt: string, random: Random): string {
  const [text = '', other = ''] = Array.from(prompt.matchAll(/^```\n([^]*?)\n```$/gm), ([, block]) => block!);
  const hints = Array.from(prompt.matchAll(/HINT<(.*?)>/g), ([, one]) => one!);
  const crossed = (): string =>
    task === tradeOff
      ? numbersIn(text)
          .map((value, axis) => (random() < 0.5 ? value : numbersIn(other)[axis]!))
          .join(' ')
      : withLines(
          text,
          linesOf(other).filter(() => random() < 0.5),
        );
  return `\`\`\`\n${prompt.includes('## Text B') ? crossed() : task.reflect(text, hints, random)}\n\`\`\``;
}
