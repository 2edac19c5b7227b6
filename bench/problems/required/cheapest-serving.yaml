name: cheapest-serving
description: The cheapest way to serve 900 requests a second with a p99 under 200 ms, enough accuracy, and memory to spare.
parameters:
  machine: { type: categorical, choices: [small, medium, large, gpu] }
  precision: { type: categorical, choices: [fp32, fp16, int8] }
  replicas: { type: int, low: 1, high: 48, log: true }
  batch: { type: int, low: 1, high: 64, log: true }
  cache: { type: float, low: 0, high: 12, unit: GB }
  pruning: { type: float, low: 0, high: 0.6 }
objectives:
  - { name: cost, goal: min, unit: $/h }
requirements:
  - { name: p99, max: 200 }
  - { name: accuracy, min: 0.9 }
  - { name: memory, max: 0.9 }
evaluator:
  language: javascript
  source: |
    function evaluate({ machine, precision, replicas, batch, cache, pruning }) {
      const [price, speed, ram] = { small: [0.1, 1, 4], medium: [0.21, 2.2, 8], large: [0.46, 4.2, 16], gpu: [2.9, 14, 24] }[machine];
      const [gain, size, loss] = { fp32: [1, 4, 0], fp16: [machine === 'gpu' ? 2 : 1.3, 2, 0.003], int8: [1.9, 1, 0.022] }[precision];
      const arrivals = 900 * (1 - 0.5 * cache / (cache + 3)) / replicas;
      const service = (90 + 45 * batch) * (1 - 0.8 * pruning) / (speed * gain);
      const load = arrivals * service / (1000 * batch);
      const queue = load < 0.9 ? load / (1 - load) : 9 + 100 * (load - 0.9);
      return {
        cost: replicas * (price + 0.004 * cache),
        p99: 10 + 1000 * (batch - 1) / arrivals + service * (1.2 + 0.6 * queue),
        accuracy: 0.93 - loss - 0.12 * pruning ** 2 * (1 + 20 * loss),
        memory: (0.6 + size * (1 - pruning) + 0.04 * batch + cache) / ram,
      };
    }
reference:
  point: { cost: 6 }
  hypervolume: 3.634
