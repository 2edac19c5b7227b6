name: order-15
description: Fifteen compiler passes. Some passes make a later one more useful or more wasteful, and most so when they run just before it.
parameters:
  passes: { type: permutation, items: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14] }
objectives:
  - { name: time, goal: min }
  - { name: size, goal: min }
evaluator:
  language: javascript
  source: |
    let seed = 15151;
    const draw = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const links = Array.from({ length: 30 }, () => {
      const first = Math.floor(15 * draw());
      const weight = 0.2 * draw() ** 2;
      return { first, second: (first + 1 + Math.floor(14 * draw())) % 15, time: weight * draw(), size: weight * (draw() - 0.45) };
    });
    function evaluate({ passes }) {
      let [time, size] = [100, 100];
      for (const link of links) {
        const gap = passes.indexOf(link.second) - passes.indexOf(link.first);
        const effect = gap > 0 ? 0.7 + 0.3 / gap : 0;
        time *= 1 - effect * link.time;
        size *= 1 - effect * link.size;
      }
      return { time, size };
    }
reference:
  point: { time: 74.6, size: 98.26 }
  hypervolume: 297.017
