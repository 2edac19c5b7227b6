name: branin-currin
description: Two smooth functions of two inputs that pull apart.
source: The Branin and Currin functions, paired as in Belakaria et al., 2019.
parameters:
  x1: { type: float, low: 0, high: 1 }
  x2: { type: float, low: 0, high: 1 }
objectives:
  - { name: branin, goal: min }
  - { name: currin, goal: min }
evaluator:
  language: javascript
  source: |-
    function evaluate({ x1, x2 }) {
      const u = 15 * x1 - 5, v = 15 * x2;
      const branin = (v - 5.1 * u * u / (4 * Math.PI ** 2) + 5 * u / Math.PI - 6) ** 2 + 10 * (1 - 1 / (8 * Math.PI)) * Math.cos(u) + 10;
      const decay = x2 === 0 ? 1 : 1 - Math.exp(-1 / (2 * x2));
      const currin = decay * (2300 * x1 ** 3 + 1900 * x1 ** 2 + 2092 * x1 + 60) / (100 * x1 ** 3 + 500 * x1 ** 2 + 4 * x1 + 20);
      return { branin, currin };
    }
reference:
  point: { branin: 18, currin: 6 }
  hypervolume: 59.39608635290412
