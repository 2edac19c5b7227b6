name: dtlz2
description: Six inputs, three objectives and a concave front.
source: DTLZ2 of Deb, Thiele, Laumanns and Zitzler, 2002.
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
  - { name: f3, goal: min }
evaluator:
  language: javascript
  source: |-
    function evaluate({ x1, x2, x3, x4, x5, x6 }) {
      const r = 1 + [x3, x4, x5, x6].reduce((sum, x) => sum + (x - 0.5) ** 2, 0);
      const a = x1 * Math.PI / 2, b = x2 * Math.PI / 2;
      return { f1: r * Math.cos(a) * Math.cos(b), f2: r * Math.cos(a) * Math.sin(b), f3: r * Math.sin(a) };
    }
reference:
  point: { f1: 1.1, f2: 1.1, f3: 1.1 }
  hypervolume: 0.8074012244017016
