name: zdt1
description: Six inputs and a convex front.
source: ZDT1 of Zitzler, Deb and Thiele, 2000.
parameters:
  x1: { type: float, low: 0, high: 1 }
  x2: { type: float, low: 0, high: 1 }
  x3: { type: float, low: 0, high: 1 }
  x4: { type: float, low: 0, high: 1 }
  x5: { type: float, low: 0, high: 1 }
  x6: { type: float, low: 0, high: 1 }
objectives:
  - { name: f1, goal: min }
  - { name: f2, goal: min }
evaluator:
  language: javascript
  source: |-
    function evaluate({ x1, x2, x3, x4, x5, x6 }) {
      const g = 1 + 9 * (x2 + x3 + x4 + x5 + x6) / 5;
      return { f1: x1, f2: g * (1 - Math.sqrt(x1 / g)) };
    }
reference:
  point: { f1: 1.1, f2: 2.5 }
  hypervolume: 2.416606085738274
