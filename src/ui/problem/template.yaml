name: My problem
description: ''

parameters:
  workers: { type: int, low: 1, high: 32 }
  cache_share: { type: float, low: 0, high: 0.9 }

objectives:
  - { name: latency, goal: min, unit: ms }
  - { name: cost, goal: min, unit: $/day }

simulated: true

evaluator:
  language: javascript
  source: |
    // A sample. Put your own calculation here.
    function evaluate({ workers, cache_share }) {
      return {
        latency: (300 * (1 - cache_share / 2)) / workers + 45,
        cost: workers * (1 + cache_share),
      };
    }
