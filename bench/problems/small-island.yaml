name: small-island
description: About one config in thirty is valid.
parameters:
  x1: { type: float, low: 0, high: 1 }
  x2: { type: float, low: 0, high: 1 }
  x3: { type: float, low: 0, high: 1 }
  x4: { type: float, low: 0, high: 1 }
objectives:
  - { name: f1, goal: min }
  - { name: f2, goal: min }
evaluator:
  language: javascript
  source: |
    function evaluate({ x1, x2, x3, x4 }) {
      if ((x1 - 0.65) ** 2 + (x2 - 0.3) ** 2 > 0.05) throw new Error('unstable');
      if (x3 + x4 < 1.35) throw new Error('too weak');
      return { f1: x1 + 0.5 * x3, f2: 1 - x1 + x2 + 0.5 * x4 * x4 };
    }
reference:
  point: { f1: 1.37, f2: 1.43 }
  hypervolume: 0.55165
