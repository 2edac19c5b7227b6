# From the project's folder: npm start -- serve examples/compression/problem.yaml
name: Brotli for text assets
description: >-
  Node's own Brotli compresses some text: the files in data/, or else a sample of Node's own
  JavaScript. Higher quality searches harder, and 10 and 11 are a different, much slower algorithm. The window is how
  far back a match may lie. Without context modelling, decompression is faster and the output a little larger.
parameters:
  quality: { type: int, low: 0, high: 11 }
  window: { type: int, low: 10, high: 24, description: Base-2 logarithm of the window in bytes }
  block:
    {
      type: categorical,
      choices: [0, 16, 18, 20, 22, 24],
      description: Base-2 logarithm of the input block; 0 lets Brotli choose,
    }
  mode: { type: categorical, choices: [generic, text, font] }
  context_modelling: { type: bool }
objectives:
  - { name: size, goal: min, unit: KB }
  - { name: compress_time, goal: min, unit: ms }
  - { name: decompress_time, goal: min, unit: ms }
seeds:
  # Brotli's defaults.
  - { quality: 11, window: 22, block: 0, mode: generic, context_modelling: true }
evaluator:
  command: [node, measure.mjs]
  # Two at once would compete for the processor, and each would look slower than it is.
  concurrency: 1
  repeats: 2
  timeout: 120
