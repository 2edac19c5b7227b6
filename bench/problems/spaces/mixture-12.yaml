name: mixture-12
description: The shares of twelve sources of training data. Each skill gains from a few sources, with diminishing returns.
parameters:
  s0: { type: float, low: 0, high: 1 }
  s1: { type: float, low: 0, high: 1 }
  s2: { type: float, low: 0, high: 1 }
  s3: { type: float, low: 0, high: 1 }
  s4: { type: float, low: 0, high: 1 }
  s5: { type: float, low: 0, high: 1 }
  s6: { type: float, low: 0, high: 1 }
  s7: { type: float, low: 0, high: 1 }
  s8: { type: float, low: 0, high: 1 }
  s9: { type: float, low: 0, high: 1 }
  s10: { type: float, low: 0, high: 1 }
  s11: { type: float, low: 0, high: 1 }
constraints:
  - s0 + s1 + s2 + s3 + s4 + s5 + s6 + s7 + s8 + s9 + s10 + s11 === 1
objectives:
  - { name: general, goal: min }
  - { name: code, goal: min }
evaluator:
  language: javascript
  source: |
    let seed = 20240;
    const draw = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const skills = Array.from({ length: 10 }, () => Array.from({ length: 12 }, () => draw() ** 5));
    function evaluate(config) {
      const losses = skills.map((gains) => (0.02 + gains.reduce((sum, gain, at) => sum + gain * config['s' + at], 0)) ** -0.25);
      const mean = (some) => some.reduce((sum, loss) => sum + loss) / some.length;
      return { general: mean(losses.slice(0, 6)), code: mean(losses.slice(6)) };
    }
reference:
  point: { general: 1.616, code: 1.662 }
  hypervolume: 0.0916474
