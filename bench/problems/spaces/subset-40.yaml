name: subset-40
description: A choice among forty features. Many carry the same few signals, each adds some variance, and each has a cost.
parameters:
  features:
    {
      type: subset,
      items:
        [
          0,
          1,
          2,
          3,
          4,
          5,
          6,
          7,
          8,
          9,
          10,
          11,
          12,
          13,
          14,
          15,
          16,
          17,
          18,
          19,
          20,
          21,
          22,
          23,
          24,
          25,
          26,
          27,
          28,
          29,
          30,
          31,
          32,
          33,
          34,
          35,
          36,
          37,
          38,
          39,
        ],
    }
objectives:
  - { name: loss, goal: min }
  - { name: cost, goal: min }
evaluator:
  language: javascript
  source: |
    let seed = 4040;
    const draw = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const signals = Array.from({ length: 10 }, () => 0.2 + draw());
    const all = Array.from({ length: 40 }, () => ({ signal: Math.floor(10 * draw()), quality: 0.95 * draw() ** 2, cost: 1 + 9 * draw() ** 2 }));
    function evaluate({ features }) {
      const unexplained = [...signals];
      for (const index of features) unexplained[all[index].signal] *= 1 - all[index].quality;
      const loss = (0.5 + unexplained.reduce((sum, part) => sum + part)) * (1 + 0.01 * features.length);
      return { loss, cost: features.reduce((sum, index) => sum + all[index].cost, 0) };
    }
reference:
  point: { loss: 7.06, cost: 98.11 }
  hypervolume: 316.154
