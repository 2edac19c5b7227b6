name: split-region
description: The configs that meet both limits lie in three narrow strips, and each strip holds a part of the front.
parameters:
  x1: { type: float, low: 0, high: 1 }
  x2: { type: float, low: 0, high: 1 }
  x3: { type: float, low: 0, high: 1 }
  x4: { type: float, low: 0, high: 1 }
objectives:
  - { name: f1, goal: min }
  - { name: f2, goal: min }
requirements:
  - { name: vibration, max: 0.6 }
  - { name: balance, min: 0.45, max: 0.6 }
evaluator:
  language: javascript
  source: |
    function evaluate({ x1, x2, x3, x4 }) {
      const waste = (x2 - 0.2) ** 2 + (x3 - 0.3) ** 2 + 0.5 * (x4 - 0.6) ** 2;
      return {
        f1: x1 + waste,
        f2: 1 - Math.sqrt(x1) + waste,
        vibration: 1 + 0.8 * Math.cos(16 * x1 + 2 * x4) + 0.3 * (0.5 - x3),
        balance: x2 * (0.6 + 0.4 * x1) + 0.4 * x3 * x3,
      };
    }
reference:
  point: { f1: 1.2, f2: 1.1 }
  hypervolume: 0.6996
