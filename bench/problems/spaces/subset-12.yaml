name: subset-12
description: Twelve compiler flags. Each has an effect of its own, and some pairs help or hinder each other.
parameters:
  flags: { type: subset, items: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] }
objectives:
  - { name: time, goal: min }
  - { name: size, goal: min }
evaluator:
  language: javascript
  source: |
    let seed = 1212;
    const draw = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const own = Array.from({ length: 12 }, () => ({ time: 0.04 - 0.25 * draw() ** 2, size: 0.2 * draw() - 0.04 }));
    const pairs = Array.from({ length: 14 }, () => ({ a: Math.floor(12 * draw()), b: Math.floor(12 * draw()), time: 0.24 * (draw() - 0.45), size: 0.1 * (draw() - 0.5) }));
    function evaluate({ flags }) {
      const effects = [...flags.map((flag) => own[flag]), ...pairs.filter(({ a, b }) => flags.includes(a) && flags.includes(b))];
      const total = (name) => effects.reduce((product, effect) => product * (1 + effect[name]), 100);
      return { time: total('time'), size: total('size') };
    }
reference:
  point: { time: 89.52, size: 202.5 }
  hypervolume: 4227.3
