name: rough-service
description: Declared constraints, readings that are off by up to 5%, and crashes that strike one config in ten at random.
parameters:
  workers: { type: int, low: 1, high: 64 }
  batch: { type: int, low: 1, high: 256, log: true }
  cache: { type: float, low: 0, high: 16, step: 0.5 }
  codec: { type: categorical, choices: [none, fast, dense] }
constraints:
  - workers * (0.2 + batch / 100) + cache <= 24
objectives:
  - { name: throughput, goal: max }
  - { name: latency, goal: min }
evaluator:
  language: javascript
  source: |
    function evaluate({ workers, batch, cache, codec }) {
      const chance = (salt) => Math.abs(Math.sin(workers * 12.9 + batch * 78.2 + cache * 37.7 + codec.charCodeAt(0) + salt) * 43758.5) % 1;
      if (chance(0) < 0.1) throw new Error('the machine was lost');
      const [work, wire] = { none: [0, 3], fast: [0.1, 1], dense: [0.6, 0.5] }[codec];
      const time = (8 + wire + batch * (0.3 + work + 2 / (1 + cache))) * (1 + (workers / 30) ** 2);
      return { throughput: 1000 * workers * batch / time * (0.95 + 0.1 * chance(1)), latency: time * (0.95 + 0.1 * chance(2)) };
    }
reference:
  point: { throughput: -1870, latency: 51.8 }
  hypervolume: 693520
