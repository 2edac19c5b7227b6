name: twenty-inputs
description: Twenty inputs, of which a few matter much and most matter little.
parameters:
  x1: { type: float, low: 0, high: 1 }
  x2: { type: float, low: 0, high: 1 }
  x3: { type: float, low: 0, high: 1 }
  x4: { type: float, low: 0, high: 1 }
  x5: { type: float, low: 0, high: 1 }
  x6: { type: float, low: 0, high: 1 }
  x7: { type: float, low: 0, high: 1 }
  x8: { type: float, low: 0, high: 1 }
  x9: { type: float, low: 0, high: 1 }
  x10: { type: float, low: 0, high: 1 }
  x11: { type: float, low: 0, high: 1 }
  x12: { type: float, low: 0, high: 1 }
  x13: { type: float, low: 0, high: 1 }
  x14: { type: float, low: 0, high: 1 }
  x15: { type: float, low: 0, high: 1 }
  x16: { type: float, low: 0, high: 1 }
  x17: { type: float, low: 0, high: 1 }
  x18: { type: float, low: 0, high: 1 }
  x19: { type: float, low: 0, high: 1 }
  x20: { type: float, low: 0, high: 1 }
objectives:
  - { name: f1, goal: min }
  - { name: f2, goal: min }
evaluator:
  language: javascript
  source: |
    function evaluate(config) {
      const x = Object.values(config);
      const off = x.slice(1).reduce((sum, value, i) => sum + 3 * 0.6 ** i * (value - 0.2 - 0.6 * ((i * 0.618) % 1)) ** 2, 0);
      return { f1: x[0] + off, f2: (1 - x[0]) ** 2 + off };
    }
reference:
  point: { f1: 1.1, f2: 1.1 }
  hypervolume: 0.87287
