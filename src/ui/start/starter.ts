import { FilePlus2, type LucideIcon } from 'lucide-react';
import template from '../problem/template.yaml?raw';

/** An example is listed in code so that the first page needs neither its file nor the parser. A test compares the two. */
export interface Example {
  /** The file's name in `public/examples`, without `.yaml`. */
  readonly id: string;
  readonly name: string;
  readonly summary: string;
  readonly objectives: readonly string[];
  /** What this example shows that the others don't. */
  readonly shows: string;
  readonly simulated: boolean;
  readonly needsModel: boolean;
  /** The file of the problem's data set, in the same folder. */
  readonly data?: string;
}

/** What the start page offers for one search: a button that opens a new problem, and examples. */
export interface Starter {
  readonly label: string;
  readonly Icon: LucideIcon;
  readonly template: string;
  readonly examples: readonly Example[];
}

const examples: readonly Example[] = [
  {
    id: 'llm-serving',
    name: 'LLM inference server',
    summary: 'Pick the GPUs, quantisation and batch sizes without running out of memory.',
    objectives: ['latency', 'cost'],
    shows: 'Many failures',
    simulated: true,
    needsModel: false,
  },
  {
    id: 'checkout-service',
    name: 'Checkout service',
    summary: 'Find the cheapest way to keep p99 under 200\u00a0ms, from load tests that never agree.',
    objectives: ['cost', 'p99'],
    shows: 'Noise and a requirement',
    simulated: true,
    needsModel: false,
  },
  {
    id: 'vector-index',
    name: 'Vector search index',
    summary: 'Tune an HNSW index of ten million embeddings.',
    objectives: ['recall', 'latency', 'memory'],
    shows: 'Three objectives',
    simulated: true,
    needsModel: false,
  },
  {
    id: 'compiler-flags',
    name: 'Compiler flags',
    summary: 'Make a C++ image codec fast without bloating its binary.',
    objectives: ['run_time', 'binary_size'],
    shows: 'Conditional parameters',
    simulated: true,
    needsModel: false,
  },
  {
    id: 'concrete-mix',
    name: 'Low-carbon concrete',
    summary: 'Blend five powders into a strong binder with little cement, which still pumps well.',
    objectives: ['carbon', 'strength', 'slump'],
    shows: 'A mixture and a target',
    simulated: true,
    needsModel: false,
  },
  {
    id: 'audio-filter',
    name: 'Audio filter in hardware',
    summary: 'Design a low-pass filter that blocks the most noise with the fewest adders.',
    objectives: ['attenuation', 'area'],
    shows: 'Really computed',
    simulated: false,
    needsModel: false,
  },
  {
    id: 'small-network',
    name: 'Small neural network',
    summary: 'Train networks in the page, and watch the hopeless ones being stopped early.',
    objectives: ['loss', 'weights'],
    shows: 'Learning curves',
    simulated: false,
    needsModel: false,
  },
  {
    id: 'log-regex',
    name: 'Alert rule for logs',
    summary: 'Write a short regular expression for the log lines worth waking someone for.',
    objectives: ['mistakes', 'length'],
    shows: 'The candidate is text',
    simulated: false,
    needsModel: true,
  },
  {
    id: 'bin-packing',
    name: 'Bin-packing heuristic',
    summary: 'Let a model edit a program that packs items tightly while it asks few questions about them.',
    objectives: ['waste', 'operations'],
    shows: 'The candidate is code',
    simulated: false,
    needsModel: true,
  },
];

export const PARETO_STARTER: Starter = { label: 'New problem', Icon: FilePlus2, template, examples };
