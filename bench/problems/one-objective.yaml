name: one-objective
description: One objective with two wells, of which the narrower is deeper.
parameters:
  x1: { type: float, low: 0, high: 1 }
  x2: { type: float, low: 0, high: 1 }
  x3: { type: float, low: 0, high: 1 }
  x4: { type: float, low: 0, high: 1 }
objectives:
  - { name: depth, goal: min }
evaluator:
  language: javascript
  source: |
    function evaluate({ x1, x2, x3, x4 }) {
      const well = (centre, sharpness) => Math.exp(-[x1, x2, x3, x4].reduce((sum, x, i) => sum + sharpness[i] * (x - centre[i]) ** 2, 0));
      return { depth: -well([0.2, 0.7, 0.35, 0.6], [9, 4, 12, 2]) - 0.7 * well([0.75, 0.3, 0.7, 0.25], [3, 6, 2, 5]) };
    }
reference:
  point: { depth: 0 }
  hypervolume: 1.055
