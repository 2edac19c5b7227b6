name: My problem
description: A sample to change. Say what is tuned and what you know about it. A model reads this.

parameters:
  workers: { type: int, low: 1, high: 32, log: true }
  cache_share: { type: float, low: 0, high: 0.9, step: 0.05, description: Share of memory for the cache }
  compress: { type: bool }
  level: { type: int, low: 1, high: 9, when: { compress: [true] } }

constraints:
  - workers * cache_share <= 20

objectives:
  - { name: latency, goal: min, unit: ms }
  - { name: cost, goal: min, unit: $/day }

simulated: true

evaluator:
  language: javascript
  source: |
    function evaluate({ workers, cache_share, compress, level }) {
      if (workers > 24 && !compress) throw new Error(`${workers} workers saturate the network`);
      const transfer = compress ? 30 / Math.sqrt(level) + level : 45;
      return {
        latency: (300 * (1 - cache_share / 2)) / workers + transfer,
        cost: workers * (1 + cache_share) * (compress ? 1.2 : 1),
      };
    }
