name: inner-valley
description: A bent valley whose floor is far from every bound.
parameters:
  x1: { type: float, low: 0, high: 1 }
  x2: { type: float, low: 0, high: 1 }
  x3: { type: float, low: 0, high: 1 }
  x4: { type: float, low: 0, high: 1 }
  x5: { type: float, low: 0, high: 1 }
objectives:
  - { name: f1, goal: min }
  - { name: f2, goal: min }
evaluator:
  language: javascript
  source: |
    function evaluate({ x1, x2, x3, x4, x5 }) {
      const off = (x2 - 0.3 - 0.3 * x1) ** 2 + (x3 - 0.7 + 0.3 * x1 * x1) ** 2 + 2 * (x4 - 0.37) ** 2 + 0.3 * (x5 - 0.62) ** 2;
      return { f1: (x1 - 0.15) ** 2 + off, f2: (x1 - 0.85) ** 2 + 2 * off };
    }
reference:
  point: { f1: 0.506, f2: 0.538 }
  hypervolume: 0.23201
