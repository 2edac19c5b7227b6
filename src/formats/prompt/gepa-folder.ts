import { z } from 'zod';
import { decodeText } from '../../base/encoding';
import { parsePythonJson } from '../../base/parse-json';
import { TableError } from '../table/table';
import { parsePython } from '../trials/tools/python';
import type { GepaResult } from './gepa';

export interface NamedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** The files of a `run_dir`, each by its name and by something that it holds. A browser may add " (1)" to a name. */
const PARTS = {
  texts: [
    /^candidates\b.*\.json$/,
    /^\s*\[\s*\{(?:\s*"(?:[^"\\]|\\.)*"\s*:\s*"(?![\d.-]+")(?:[^"\\]|\\.)*"\s*,?)+\s*\}/,
  ],
  trace: [/^run_log\b.*\.json$/, /^\s*\[\s*\{\s*"i"\s*:/],
  log: [/^run_log\b.*\.txt$/, /^Iteration \d+: /m],
  tree: [/^candidate_tree\b.*\.html$/, /const NODES = /],
  pickle: [/^gepa_state\b.*\.bin$/, /^/],
} as const;
type Part = keyof typeof PARTS;

export function isNamedAsInGepaFolder(name: string): boolean {
  return Object.values(PARTS).some(([pattern]) => pattern.test(name));
}

export function partOfGepaFolder({ name, bytes }: NamedFile): Part | undefined {
  return (Object.keys(PARTS) as Part[]).find(
    (part) => PARTS[part][0].test(name) && PARTS[part][1].test(decodeText(bytes.subarray(0, 1_000_000))),
  );
}

const config = z.record(z.string(), z.string());
const anyList = z.array(z.unknown()).default([]);
const minibatch = z.object({ subsample_ids: anyList, new_subsample_scores: anyList });
const nodesSchema = z.array(z.object({ score: z.number(), parents: z.string(), components: config }));
const traceSchema = z.array(
  minibatch.extend({
    tasks: z.array(minibatch).optional(),
    new_program_subsample_scores: z.array(z.unknown()).optional(),
    new_program_idx: z.int().optional(),
    new_program_indices: z.array(z.int()).optional(),
    evaluated_val_indices: anyList,
  }),
);
const scoresSchema = z.record(z.string(), z.union([z.number(), z.boolean().transform(Number)]));
type Scores = z.infer<typeof scoresSchema>;

/**
 * Puts a result together from the readable files of a run's folder, with a sentence for what they lack. GEPA's whole
 * state is a pickle, which is never opened. Throws a `TableError`.
 */
export function resultInGepaFolder(files: readonly NamedFile[]): { result: GepaResult; notes: string[] } {
  const parts = new Map(files.map((file) => [partOfGepaFolder(file), file]));
  const textOf = (part: Part): string => decodeText(parts.get(part)?.bytes ?? new Uint8Array());
  const listIn = <Item>(part: Part, schema: z.ZodType<Item[]>, json = textOf(part)): Item[] => {
    const { data } = schema.safeParse(parts.has(part) ? parsePythonJson(json) : []);
    if (!data) throw new TableError(`${parts.get(part)?.name} is damaged, or is not as GEPA writes it.`);
    return data;
  };
  const nodes = listIn('tree', nodesSchema, /const NODES = (\[.*?\]);\r?\n/s.exec(textOf('tree'))?.[1] ?? '');
  const [texts, trace] = [listIn('texts', z.array(config)), listIn('trace', traceSchema)];
  const logged = candidatesInLog(textOf('log'));

  // A run that was cut off may have written one file a candidate later than another.
  const found = [];
  for (let index = 0; ; index++) {
    const [node, entry] = [nodes[index], logged.get(index)];
    const [text, score] = [texts[index] ?? node?.components, entry?.score ?? node?.score];
    if (!text || score === undefined) break;
    const parents = node ? (node.parents.match(/\d+/g) ?? []).map(Number) : (entry?.parents ?? []);
    found.push({ text, score, parents, scores: entry?.scores ?? {} });
  }
  if (found.length === 0) {
    const cause =
      parts.has('pickle') && parts.size === 1
        ? "GEPA's state is a Python pickle, which can run code and is never opened."
        : "That part of GEPA's folder does not hold both the texts and their scores.";
    throw new TableError(
      `${cause} Open candidates.json, run_log.txt, run_log.json and candidate_tree.html together, or save result.to_dict() as JSON and open that.`,
    );
  }
  const { before, total } = callsIn(trace);
  const hasRows = found.some(({ scores }) => Object.keys(scores).length > 0);
  const result = {
    candidates: found.map(({ text }) => text),
    parents: found.map(({ parents }) => parents),
    val_aggregate_scores: found.map(({ score }) => score),
    val_subscores: found.map(({ score, scores }) => (hasRows ? scores : { 'mean of all': score })),
    discovery_eval_counts: found.map((_, index) => before.get(index) ?? 0),
    total_metric_calls: total,
  };
  const notes = [
    ...(parts.has('log') ? [] : ['Without run_log.txt, the scores are rounded.']),
    ...(hasRows ? [] : ['The scores of single rows are not known, so one row stands for them all.']),
    parts.has('trace')
      ? 'The metric calls are counted from run_log.json, as if none was cached.'
      : 'Without run_log.json, the number of metric calls is not known, and is given as 0.',
  ];
  return { result, notes };
}

interface LoggedCandidate {
  score?: number;
  scores?: Scores;
  parents?: number[];
}

/** The log tells of a new candidate in several lines, of which the last gives its index. */
function candidatesInLog(log: string): Map<number, LoggedCandidate> {
  const candidates = new Map<number, LoggedCandidate>();
  let next: LoggedCandidate = {};
  for (const [, line = ''] of log.matchAll(/^Iteration \d+: (.*)/gm)) {
    const [label = '', value = ''] = line.split(/: (.*)/);
    const [, ...parents] = /^(?:Selected program (\d+)|Merged programs (\d+) and (\d+))/.exec(line) ?? [];
    if (parents.length > 0) next = { parents: parents.filter(Boolean).map(Number) };
    else if (label === 'Base program full valset score')
      candidates.set(0, candidates.get(0) ?? { score: parseFloat(value) });
    else if (label === 'Val aggregate for new program') next.score = parseFloat(value);
    else if (label === 'Individual valset scores for new program')
      next.scores = scoresSchema.safeParse(parsePython(value)).data;
    else if (label === 'New program candidate index') candidates.set(Number(value), { ...next });
  }
  const seed = candidates.get(0);
  if (seed) seed.scores = seedScoresIn(log, seed.score ?? NaN);
  return candidates;
}

/**
 * The seed's rows are not logged. The first front shows those on which it still leads. The others have the score 0 if
 * nothing of its total is left for them and no score is negative, and are otherwise unknown.
 */
function seedScoresIn(log: string, mean: number): Scores {
  const first = (label: string): string =>
    new RegExp(`^Iteration \\d+: ${label}: (.*)`, 'm').exec(log)?.[1] ?? '';
  const best = Object.entries(
    scoresSchema.safeParse(parsePython(first('New valset pareto front scores'))).data ?? {},
  );
  const leaders = z
    .record(z.string(), z.string())
    .safeParse(parsePython(first('Updated valset pareto front programs'))).data;
  const led = best.filter(([row]) => /[{ ]0[,}]/.test(leaders?.[row] ?? ''));
  const left = mean * best.length - led.reduce((sum, [, score]) => sum + score, 0);
  const areZero = Math.abs(left) < 1e-9 && best.every(([, score]) => score >= 0);
  return Object.fromEntries([...(areZero ? best.map(([row]) => [row, 0] as const) : []), ...led]);
}

/** The metric calls that were made before each candidate's validation, and in all. */
function callsIn(trace: z.infer<typeof traceSchema>): { before: Map<number, number>; total: number } {
  const before = new Map<number, number>();
  let total = trace.find((step) => step.evaluated_val_indices.length > 0)?.evaluated_val_indices.length ?? 0;
  for (const step of trace) {
    const batches = step.new_program_subsample_scores ? [] : (step.tasks ?? [step]);
    total += step.new_program_subsample_scores?.length ?? 0;
    for (const batch of batches) total += batch.subsample_ids.length + batch.new_subsample_scores.length;
    for (const index of step.new_program_indices ?? [step.new_program_idx ?? []].flat()) {
      before.set(index, total);
      total += step.evaluated_val_indices.length;
    }
  }
  return { before, total };
}
