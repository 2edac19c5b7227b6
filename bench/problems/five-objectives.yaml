name: five-objectives
description: The distances to five points.
parameters:
  x1: { type: float, low: 0, high: 1 }
  x2: { type: float, low: 0, high: 1 }
  x3: { type: float, low: 0, high: 1 }
  x4: { type: float, low: 0, high: 1 }
  x5: { type: float, low: 0, high: 1 }
objectives:
  - { name: f1, goal: min }
  - { name: f2, goal: min }
  - { name: f3, goal: min }
  - { name: f4, goal: min }
  - { name: f5, goal: min }
evaluator:
  language: javascript
  source: |
    function evaluate(config) {
      const x = Object.values(config);
      const distance = (k) => Math.hypot(...x.map((value, i) => value - (i === k ? 0.75 : 0.2 + 0.04 * i)));
      return { f1: distance(0), f2: distance(1), f3: distance(2), f4: distance(3), f5: distance(4) };
    }
reference:
  point: { f1: 0.846, f2: 0.781, f3: 0.821, f4: 0.739, f5: 0.729 }
  hypervolume: 0.023226
