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
  /** The file of a prompt problem's rows, in the same folder. */
  readonly data?: string;
}

/** Listed here, so that the first page needs neither the files nor their parser. A test holds it to the files. */
export const EXAMPLES: readonly Example[] = [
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
    id: 'audio-filter',
    name: 'Audio filter in hardware',
    summary: 'Design a low-pass filter that blocks the most noise with the fewest adders.',
    objectives: ['attenuation', 'area'],
    shows: 'Really computed',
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
    id: 'message-routing',
    name: 'Routing customer messages',
    summary: "Teach a prompt a bike service's house rules, from 78 model-labelled messages.",
    objectives: ['score', 'length'],
    shows: 'A prompt',
    simulated: false,
    needsModel: true,
    data: 'message-routing.csv',
  },
];
