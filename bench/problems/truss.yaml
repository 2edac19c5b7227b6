name: truss
description: Two bars carry a load. Thin bars break.
source: The two-bar truss, a textbook problem.
parameters:
  left: { type: float, low: 0.00001, high: 0.01 }
  right: { type: float, low: 0.00001, high: 0.01 }
  height: { type: float, low: 1, high: 3 }
objectives:
  - { name: volume, goal: min }
  - { name: stress, goal: min }
evaluator:
  language: javascript
  source: |
    function evaluate({ left, right, height: y }) {
      const long = Math.sqrt(16 + y * y), short = Math.sqrt(1 + y * y);
      const stress = Math.max(20 * long / (y * left), 80 * short / (y * right));
      if (stress > 1e5) throw new Error('a bar breaks');
      return { volume: left * long + right * short, stress };
    }
reference:
  point: { volume: 0.0561, stress: 109000 }
  hypervolume: 4610.7
